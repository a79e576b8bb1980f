"""Swap beside PMI and IIS on problems outside the suite.

`python -m benchmarks.generality development 20` takes the families that swap was tuned on, and 20 replicates.
"""

import sys
from statistics import fmean

import numpy as np
import pandas as pd

from benchmark_core.scoring import accuracy, count_hits
from benchmark_core.selectors.running import replicate_seed, run_selector
from benchmarks.problems import DEVELOPMENT, HELD_OUT, draw
from benchmarks.report import print_table

SELECTORS = ("swap", "pmi", "iis")
GROUPS = {"held-out": HELD_OUT, "development": DEVELOPMENT}
FIRST_REPLICATE = 1001  # far from the numbers used in tuning


def score(selector: str, family: str, number: int) -> float:
    """SA, or SA_e where no input is relevant."""
    X, y, true = draw(family, number)
    table = pd.DataFrame(X).rename(columns=str)
    outcome = run_selector(selector, table, pd.Series(y), replicate_seed(family, number))
    k, p = count_hits(outcome.selected, map(str, true))
    return accuracy(k, p, len(true), X.shape[1]).sa if true else 1 - p / X.shape[1]


def main(group: str = "held-out", replicates: int = 10) -> None:
    numbers = range(FIRST_REPLICATE, FIRST_REPLICATE + replicates)
    means = {
        family: [fmean(score(selector, family, number) for number in numbers) for selector in SELECTORS]
        for family in GROUPS[group]
    }
    overall = np.mean(list(means.values()), axis=0)
    print_table(
        f"Mean SA on the {group} families, {replicates} replicates each",
        ["Family", *SELECTORS],
        ([name, *(f"{sa:.3f}" for sa in row)] for name, row in (means | {"Mean": overall}).items()),
    )
    print(f"\nSwap's shortfall is {(1 - overall[0]) / (1 - overall[1:].max()):.2f} of the better rival's.")


if __name__ == "__main__":
    main(*sys.argv[1:2], *map(int, sys.argv[2:]))
