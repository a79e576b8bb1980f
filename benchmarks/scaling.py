"""PMI and IIS on tables up to ten times the largest dataset: `python -m benchmarks.scaling`."""

import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

from benchmark_core.selectors.running import run_selector, warm_up
from benchmarks.report import print_table

SELECTORS = ["pmi", "iis"]
N_STEPS = 3
USUAL, LARGEST = (4_000, 160), (40_000, 160)
MORE_ROWS = [(1_000, 160), USUAL, (12_000, 160), LARGEST]
MORE_INPUTS = [(4_000, 16), USUAL, (4_000, 640)]

type Size = tuple[int, int]


def measure(name: str, size: Size) -> tuple[float, float]:
    """CPU seconds, and the peak memory of the whole process in MB."""
    random = np.random.default_rng(1)
    X = pd.DataFrame(random.normal(size=size))
    y = np.tanh(X[3]) + 0.4 * X[7] ** 2 + 0.5 * X[11] + 0.3 * random.normal(size=len(X))
    outcome = run_selector(name, X, y, 0, {"max_inputs": N_STEPS})
    if set(outcome.selected) != {"x3", "x7", "x11"}:
        raise RuntimeError(f"{name} chose {outcome.selected} at {size}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return outcome.seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def rows(name: str) -> Iterator[list[object]]:
    seconds = {}
    # A process for each fit, so that each has its own peak. The first fills Numba's cache.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        pool.submit(warm_up, name).result()
        for size in dict.fromkeys(MORE_ROWS + MORE_INPUTS):
            seconds[size], memory = pool.submit(measure, name, size).result()
            yield [*size, seconds[size], round(memory)]
    for letter, axis, sizes in ("N", 0, MORE_ROWS), ("P", 1, MORE_INPUTS):
        lengths, times = [size[axis] for size in sizes], [seconds[size] for size in sizes]
        power = np.polyfit(np.log(lengths), np.log(times), 1)[0]
        yield [
            *("varied" if each == axis else USUAL[each] for each in (0, 1)),
            f"as {letter}^{power:.2f}",
            "",
        ]


def main() -> None:
    for name in SELECTORS:
        title = f"{name.upper()} at its defaults, {N_STEPS} steps"
        print_table(title, ["N", "P", "CPU seconds", "Peak MB"], rows(name))


if __name__ == "__main__":
    main()
