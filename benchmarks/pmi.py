"""PMI beside its direct formula, and how its time and memory grow."""

import time
import tracemalloc

import numpy as np
from threadpoolctl import threadpool_limits

from benchmark_core.datasets.catalogue import load_replicate
from benchmark_core.selectors import PMISelector
from benchmarks.report import best_time, print_table
from tests.core.selectors.direct_pmi import direct_pmi

REPLICATE = 17
STEPS = 4  # what the default rule takes on three true inputs
DATASETS = ["TAR2", "NL_500", "Salinity_5_h"]
SIZES = [(1_000, 160), (4_000, 16), (4_000, 160), (4_000, 1_600), (40_000, 160)]


def against_direct_formula(name: str) -> list[object]:
    replicate = load_replicate(name, REPLICATE)
    X, y = replicate.X, replicate.y
    selector = PMISelector(stop="none", max_inputs=STEPS).fit(X, y)
    ours = best_time(lambda: selector.fit(X, y), repeats=5)
    logs = []
    direct = best_time(lambda: logs.append(direct_pmi(X, y, STEPS)), repeats=3 if len(y) < 1000 else 1)
    same = "yes" if selector.selected_ == list(logs[0].input) else "no"
    error = (selector.steps_.score - logs[0].score).abs().max()
    return [name, *X.shape, ours, direct, direct / ours, same, error]


def growth(rows: int, candidates: int) -> list[object]:
    rng = np.random.default_rng(REPLICATE)
    X = rng.lognormal(size=(rows, candidates))
    y = np.log(X[:, :3]).sum(axis=1) + rng.normal(size=rows)
    tracemalloc.start()
    start = time.process_time()
    PMISelector(stop="none", max_inputs=STEPS).fit(X, y)
    seconds = time.process_time() - start
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [rows, candidates, seconds, peak / 1e6]


def main() -> None:
    with threadpool_limits(1):
        print_table(
            f"PMI against the direct formula in NumPy, {STEPS} steps",
            ["Dataset", "N", "P", "Ours, s", "Direct, s", "Ratio", "Same inputs", "Largest score error"],
            map(against_direct_formula, DATASETS),
        )
        print_table(
            f"PMI as the table grows, {STEPS} steps",
            ["N", "P", "CPU s", "Peak allocation, MB"],
            (growth(*size) for size in SIZES),
        )


if __name__ == "__main__":
    main()
