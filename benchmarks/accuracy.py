"""Each selector's scores and CPU time on the published replicates.

`python -m benchmarks.accuracy swap iis` runs only those.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Any

import pandas as pd

from benchmark_core import DATASETS, load_replicate, selection_accuracy
from benchmark_core.selectors import SELECTORS
from benchmark_core.selectors.running import replicate_seed, run_selector
from benchmarks.report import print_table

SLOW_SELECTORS_REPLICATES = 3
SCORES = ["sa", "sa_c", "sa_e"]


def fit(case: tuple[str, int, Sequence[str]]) -> list[dict[str, Any]]:
    dataset, number, selectors = case
    data, rows = load_replicate(dataset, number), []
    for selector in selectors:
        outcome = run_selector(selector, data.X, data.y, replicate_seed(dataset, number))
        scores = selection_accuracy(outcome.selected, data.relevant, data.X.columns)._asdict()
        place = {"selector": selector, "dataset": dataset, "replicate": number}
        rows.append(place | scores | {"selected": list(outcome.selected), "seconds": outcome.seconds})
    return rows


def fit_suite(selectors: Sequence[str], cores: int | None = None) -> pd.DataFrame:
    """A bare loop over the suite, with a row for each fit."""
    cases = [
        (dataset, number, [s for s in selectors if SELECTORS[s].quick or number <= SLOW_SELECTORS_REPLICATES])
        for dataset, number in product(DATASETS, range(1, 31))
    ]
    with ProcessPoolExecutor(cores) as pool:
        return pd.DataFrame(row for rows in pool.map(fit, cases) for row in rows)


def print_scores(fits: pd.DataFrame) -> None:
    means = fits.groupby(["selector", "dataset"], sort=False)[[*SCORES, "seconds"]].mean()
    overall, counts = means.groupby("selector", sort=False).mean(), fits.selector.value_counts()
    print_table(
        "Means over the 26 datasets",
        ["Selector", "Replicates", "SA", "SA_c", "SA_e", "CPU seconds a replicate"],
        ([name, counts[name], *(f"{value:.3f}" for value in row)] for name, row in overall.iterrows()),
    )
    cell = "{sa:.3f} ({sa_c:.2f} / {sa_e:.2f})"
    print_table(
        "SA (SA_c / SA_e) by dataset",
        ["Dataset", *overall.index],
        (
            [name, *(cell.format(**means.loc[selector, name]) for selector in overall.index)]
            for name in DATASETS
        ),
    )


def main(selectors: Sequence[str] = ()) -> None:
    print_scores(fit_suite(selectors or list(SELECTORS)))


if __name__ == "__main__":
    main(sys.argv[1:])
