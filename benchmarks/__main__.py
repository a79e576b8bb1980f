"""Run the named benchmarks, or all of them. Each gets a fresh process."""

import os
import platform
import subprocess
import sys

BENCHMARKS = [
    *("pmi", "iis", "boruta", "knn_cmi", "scaling", "datasets", "readers", "commands", "pages", "load"),
    *("suite", "accuracy", "generality", "blind"),
]
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark named {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores", flush=True)
    failed = [
        name
        for name in names or BENCHMARKS
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"], env=os.environ | ONE_THREAD)
    ]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
