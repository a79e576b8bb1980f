"""Each `ivs` command on small and large inputs, from the start of its process to the end.

The baseline is a Python process that only imports the libraries that the command's work needs.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmark_core import DATASETS
from benchmark_core.datasets.blind import new_seed
from benchmarks.report import print_table
from tests.support.live import LiveSite

IVS = ("-m", "benchmark_core.cli")
SMALL, LARGE = "AR1", max(DATASETS, key=lambda name: DATASETS[name].n * DATASETS[name].p)
REPEATS = 2


def measure(*arguments: str) -> tuple[float, float]:
    """The least wall and CPU seconds, with workers, each time with an empty cache and no earlier results."""
    timings = []
    for _ in range(REPEATS):
        Path("results.csv").unlink(missing_ok=True)
        with tempfile.TemporaryDirectory() as empty:
            start, before = time.perf_counter(), _children_cpu()
            command = [sys.executable, *arguments]
            subprocess.run(
                command, check=True, capture_output=True, env=os.environ | {"IVS_CACHE_DIR": empty}
            )
            timings.append((time.perf_counter() - start, _children_cpu() - before))
    return min(wall for wall, _ in timings), min(cpu for _, cpu in timings)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def write_inputs() -> None:
    Path("method.py").write_text("def first(X, y):\n    return X.columns[:1]\n")
    for file, names in [("small.csv", [SMALL]), ("site.csv", [SMALL, LARGE]), ("large.csv", DATASETS)]:
        rows = (
            f"{name},{number},{candidate}\n"
            for name in names
            for number in DATASETS[name].numbers
            for candidate in DATASETS[name].candidates[: 2 if file == "small.csv" else None]
        )
        Path(file).write_text("dataset,replicate,input\n" + "".join(rows))
    for length in (1_000, 10_000, 100_000):
        dates = pd.date_range("2000", periods=length, freq="h", name="date")
        table = pd.DataFrame(np.random.default_rng(0).normal(size=(length, 10)), dates).add_prefix("x")
        table["x0"] += table["x1"].shift(2).fillna(0)
        table.round(4).to_csv(f"river{length}.csv")


def cases(site: LiveSite) -> Iterator[tuple[str, str, str]]:
    """The command's words, its input, and the libraries of its baseline."""
    server, token = f"--server {site.url}", f"--token {site.add_user('bench')}"
    large = f"{LARGE}: 30 x {DATASETS[LARGE].n:,} x {DATASETS[LARGE].p}"
    small = f"{SMALL}: 30 x {DATASETS[SMALL].n:,} x {DATASETS[SMALL].p}"
    selectors = "sklearn.feature_selection, numba"
    yield "--help", "", "typer"
    yield "datasets", "the suite", "typer, numpy"
    yield "score small.csv", "60 rows", "typer, numpy"
    yield "score large.csv", "every candidate of the suite, a row each", "typer, numpy"
    for name, size in [(SMALL, small), (LARGE, large)]:
        yield f"download {name}", f"{size}, generated", "typer, numpy"
        yield f"download {name} {server}", f"{size}, from a local site", "typer, httpx"
        yield f"run method:first -d {name}", f"{size}, a function that does nothing", "pandas"
        yield f"run -d {name} -- true {{}}", f"{size}, a command that does nothing", "numpy"
    yield f"run pcis -d {SMALL}", f"{small}, PCIS", selectors
    yield f"submit small.csv {server} {token}", "60 rows", "typer, httpx"
    yield f"submit site.csv {server} {token}", "every candidate of two datasets", "typer, httpx"
    for length in (1_000, 10_000, 100_000):
        words = f"select river{length}.csv --target x0 --lags 1-5 --algorithm pcis"
        yield words, f"{length:,} rows, 59 candidates, PCIS", selectors
    yield (
        "select river1000.csv --target x0 --lags 1-5 --plot plot.html",
        "1,000 rows, swap, a plot",
        selectors,
    )
    yield f"rebuild R1 --seed {new_seed()} -d {SMALL}", small, "typer, numpy"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs()
        with LiveSite(Path(folder, "site"), f"{SMALL},{LARGE}") as site:
            site.start("--no-reference-runs").wait_until_built()
            baseline = cache(lambda libraries: measure("-c", f"import {libraries}")[0])
            rows = (
                (f"`ivs {words.split()[0]}`", size, *measure(*IVS, *words.split()), baseline(libraries))
                for words, size, libraries in cases(site)
            )
            print_table("The ivs command", ["Command", "Input", "Wall s", "CPU s", "Imports alone, s"], rows)


if __name__ == "__main__":
    main()
