"""Forward selection on nearest-neighbour conditional mutual information."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr
from sklearn.utils import check_random_state
from sklearn.utils._param_validation import Interval

from benchmark_core.selectors.base import Floats, Search, Selector
from benchmark_core.selectors.forward import MAX_INPUTS, is_copy
from benchmark_core.selectors.kernels.neighbours import Ranks, conditional_information

SHUFFLES = 32
LEAST_GAIN = 1.0  # nats, summed over the rows
CELL_ROWS = 8  # a shuffle moves values among this many similar rows, or up to twice as many


class KnnCMISelector(Selector):
    """Adds the input with the most information on the output, given the inputs taken so far.

    Information is estimated from each row's `n_neighbors` nearest neighbours, on ranks. The search ends
    when the best candidate does not beat shuffled copies of itself at the level `alpha`.

    >>> X = np.random.default_rng(0).normal(size=(300, 6))
    >>> sorted(KnnCMISelector().fit(X, X[:, 4] * X[:, 1]).selected_)
    ['x1', 'x4']
    """

    label = "k-NN CMI"
    summary = (
        "Adds the input with the highest conditional mutual information, estimated from nearest "
        "neighbours, for as long as it passes a permutation test."
    )
    citation = "Frenzel and Pompe (2007), Physical Review Letters 99, 204101"
    _parameter_constraints = {
        "n_neighbors": [Interval(Integral, 1, None, closed="left")],
        "alpha": [Interval(Real, 0, 1, closed="right")],
        "max_inputs": MAX_INPUTS,
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        n_neighbors: int = 15,
        alpha: float = 0.05,
        max_inputs: int = 30,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.alpha = alpha
        self.max_inputs = max_inputs
        self.random_state = random_state

    def _information(self, X: Ranks, y: Ranks, Z: Ranks, k: int) -> Floats:
        return conditional_information(X, y, Z, k)

    def _search(self, X: Floats, y: Floats) -> Search:
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        ranks = dithered_ranks(np.column_stack([X, y]), rng)
        output = ranks[:, -1]
        k = min(self.n_neighbors, max(len(y) // 8, 1))
        search = Search()
        remaining, information = np.arange(X.shape[1]), 0.0
        while remaining.size and len(search.selected) < self.max_inputs:
            taken = ranks[:, search.selected]
            scores = self._information(ranks[:, remaining], output, taken, k)
            best, score = int(remaining[scores.argmax()]), scores.max()
            by_chance = self._information(ranks[local_shuffles(taken, rng), best], output, taken, k)
            # The best of many candidates has had as many chances (Bonferroni).
            p_value = min(_tail_probability(score, by_chance, len(y), k) * remaining.size, 1.0)
            information += max(score, 0)
            accepted = p_value <= self.alpha
            r2 = -np.expm1(-2 * information)  # what this much information means for Gaussian data
            search.steps.append(
                {"input": best, "score": score, "r2": r2, "p_value": p_value, "accepted": accepted}
            )
            if not accepted:
                break
            search.selected.append(best)
            remaining = remaining[~is_copy(X[:, best], X.T)[remaining]]
        return search


def dithered_ranks(table: Floats, rng: np.random.Generator) -> Ranks:
    """Each column's ranks, with ties broken at random.

    The estimator assumes that distances seldom tie either, so each rank gains a random fraction.
    """
    n = len(table)
    grain = np.spacing(np.float32(2 * n))  # so that sums and differences are exact in single precision
    positions = np.arange(n) + rng.random(n) // grain * grain
    ranks = np.empty(table.shape, np.float32)
    for j, column in enumerate(table.T):
        shuffle = rng.permutation(n)
        ranks[shuffle[np.argsort(column[shuffle], kind="stable")], j] = positions
    return ranks


def local_shuffles(taken: Ranks, rng: np.random.Generator) -> NDArray[np.intp]:
    """Permutations, one a column, that exchange only rows with similar values of the inputs taken.

    A candidate shuffled so keeps its link to those inputs, and loses any other link to the output.
    """
    n, dimensions = taken.shape
    order, cells = np.arange(n), np.zeros(n)
    for level in range(int(np.log2(n / CELL_ROWS)) if dimensions else 0):  # halve each cell, axis by axis
        order = order[np.lexsort((taken[order, level % dimensions], cells))]
        cells = np.arange(n) * 2 ** (level + 1) // n
    shuffles = np.empty((n, SHUFFLES), np.intp)
    shuffles[order] = order[np.argsort(cells + rng.random((SHUFFLES, n)))].T
    return shuffles


def _tail_probability(score: float, by_chance: Floats, n: int, k: int) -> float:
    """The chance that one more shuffle scores as high, by Student's t.

    Scores by chance lean to the right, at most like a gamma variable whose shape is n / k, the number
    of separate neighbourhoods. A cube root makes such a variable normal (Wilson and Hilferty).
    """
    # After an exact fit, or on very few rows, shuffles hardly differ: the least gain would stand out.
    if n * (score - by_chance.mean()) < LEAST_GAIN or np.ptp(by_chance) < 1e-9:
        return 1.0
    standard = (np.append(by_chance, score) - by_chance.mean()) / by_chance.std()
    roots = np.cbrt(1 + standard / np.sqrt(n / k))
    spread = roots[:-1].std(ddof=1) * np.sqrt(1 + 1 / len(by_chance))
    return float(stdtr(len(by_chance) - 1, (roots[:-1].mean() - roots[-1]) / spread))
