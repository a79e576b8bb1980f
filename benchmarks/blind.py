"""How closely PMI's and IIS's blind scores follow their open ones.

`python -m benchmarks.blind 30` uses every replicate.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np
from scipy import stats

from benchmark_core import selection_accuracy
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.selectors.running import replicate_seed, run_selector
from benchmarks.report import print_table

SELECTORS = ("pmi", "iis")
TRACKS = ("open", "blind")
BLIND = {name.removeprefix("B-"): source for name, source in round_sources("B", "benchmark").items()}


def score(case: tuple[str, str, str, int]) -> float:
    name, selector, track, number = case
    source = BLIND[name] if track == "blind" else suite_source(name)
    replicate = source.replicate(number)
    outcome = run_selector(selector, replicate.X, replicate.y, replicate_seed(source.info.name, number))
    return selection_accuracy(outcome.selected, replicate.relevant, replicate.X.columns).sa


def agreement(scores: np.ndarray) -> tuple[float, ...]:
    """Compare one selector's scores, indexed by dataset, track and replicate."""
    open_, blind = scores.mean(axis=2).T
    # Each track's replicates are different data, so the gap is never zero. This is its standard error.
    error = np.sqrt(scores.var(axis=2, ddof=1).sum() / scores.shape[2]) / len(scores)
    gaps = blind - open_
    return (
        open_.mean(),
        blind.mean(),
        gaps.mean(),
        error,
        np.abs(gaps).mean(),
        stats.pearsonr(open_, blind)[0],
    )


def main(replicates: int = 3) -> None:
    axes = (list(BLIND), SELECTORS, TRACKS, range(1, replicates + 1))
    with ProcessPoolExecutor() as pool:
        scores = np.reshape(list(pool.map(score, product(*axes))), [len(axis) for axis in axes])

    print_table(
        f"Mean SA on the open and blind tracks, {replicates} replicates a dataset",
        ["Dataset", *(f"{selector.upper()} {track}" for selector, track in product(SELECTORS, TRACKS))],
        ([name, *means.ravel()] for name, means in zip(BLIND, scores.mean(axis=3), strict=True)),
    )
    print_table(
        f"Blind against open, over the {len(BLIND)} datasets",
        ["Selector", "Open", "Blind", "Gap", "Its standard error", "Mean absolute gap", "Correlation"],
        ([selector.upper(), *agreement(scores[:, at])] for at, selector in enumerate(SELECTORS)),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
