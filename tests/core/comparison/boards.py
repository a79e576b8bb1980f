"""Small boards, built from counts of true (k) and extraneous (p) picks."""

import numpy as np

from benchmark_core.comparison.grid import Column, TallyGrid, replicate_scores
from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.tallies import OUTCOME, tally


def info(name="D", *, k=3, p=10, n=100, **facts):
    candidates = tuple(f"x{j}" for j in range(p))
    return DatasetInfo(name=name, n=n, k=k, candidates=candidates, output="y", **{"family": "F"} | facts)


class Results:
    """`k` and `p` are arrays by entry, dataset and replicate. A negative k is a missing replicate."""

    def __init__(self, k, p, infos=None, seconds=np.nan):
        self.k, self.p = np.broadcast_arrays(k, p)
        entries, datasets, replicates = self.k.shape
        infos = infos or [info(f"D{j}", k=3 + j % 2, p=10 + j) for j in range(datasets)]
        self.columns = [Column(2 * j + 5, each, range(1, replicates + 1)) for j, each in enumerate(infos)]
        outcomes = [self._outcomes(i) for i in range(entries)]
        self.blobs = [each.tobytes() for each in outcomes]
        times = np.broadcast_to(seconds, entries)
        self.cards = [
            (i + 1, tally(each, np.full(len(each), times[i])).tobytes()) for i, each in enumerate(outcomes)
        ]
        self.grid = TallyGrid.unpack(self.cards, self.columns)

    def _outcomes(self, i):
        cells = np.argwhere(self.k[i] >= 0)
        return np.array(
            [(self.columns[j].key, r + 1, self.k[i, j, r], self.p[i, j, r]) for j, r in cells], OUTCOME
        )

    def scores(self, gamma=0.7):
        return replicate_scores(self.blobs, self.columns, gamma)


def random_results(entries=4, datasets=3, replicates=30, seed=0, **options):
    rng = np.random.default_rng(seed)
    shape = (entries, datasets, replicates)
    return Results(rng.binomial(3, 0.7, shape), rng.binomial(5, 0.2, shape), **options)
