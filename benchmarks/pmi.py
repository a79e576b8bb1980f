"""PMI beside its direct formula."""

import numpy as np
from threadpoolctl import threadpool_limits

from benchmark_core.datasets.catalogue import load_replicate
from benchmark_core.selectors import PMISelector
from benchmarks.report import best_time, print_table
from tests.core.selectors.direct_pmi import direct_pmi

REPLICATE = 17
STEPS = 4  # what the default rule takes on three true inputs
DATASETS = ["TAR2", "NL_500", "Salinity_5_h", "Salinity_10_h"]


def against_direct_formula(name: str) -> list[object]:
    replicate = load_replicate(name, REPLICATE)
    X, y = replicate.X, replicate.y
    selector = PMISelector(stop="none", max_inputs=STEPS).fit(X, y)
    ours, direct, logs = np.inf, np.inf, []
    for _ in range(20 if len(y) < 1000 else 3):  # in turns, so that a busy spell slows both
        ours = min(ours, best_time(lambda: selector.fit(X, y)))
        direct = min(direct, best_time(lambda: logs.append(direct_pmi(X, y, STEPS)), repeats=1))
    same = "yes" if selector.selected_ == list(logs[0].input) else "no"
    error = (selector.steps_.score - logs[0].score).abs().max()
    return [name, *X.shape, ours, direct, direct / ours, same, error]


def main() -> None:
    with threadpool_limits(1):
        print_table(
            f"PMI against the direct formula in NumPy, {STEPS} steps",
            ["Dataset", "N", "P", "Ours, s", "Direct, s", "Ratio", "Same inputs", "Largest score error"],
            map(against_direct_formula, DATASETS),
        )


if __name__ == "__main__":
    main()
