"""IIS beside the same loop on scikit-learn's ExtraTreesRegressor: `python -m benchmarks.iis`."""

from functools import partial

from benchmark_core import load_replicate
from benchmark_core.selectors import IISSelector
from benchmark_core.selectors.running import warm_up
from benchmarks.report import best_time, print_table
from benchmarks.sklearn_forest import SklearnIIS

REPLICATE = 17
STEPS = {"AR9_500": 3, "Salinity_5_l": 2, "Salinity_10_h": 2}


def compare(dataset: str, n_steps: int) -> list[object]:
    data = load_replicate(dataset, REPLICATE)
    theirs, ours = (kind(max_inputs=n_steps, random_state=0) for kind in (SklearnIIS, IISSelector))
    their_time = best_time(partial(theirs.fit, data.X, data.y), repeats=1)
    our_time = best_time(partial(ours.fit, data.X, data.y))
    if not len(theirs.steps_) == len(ours.steps_) == n_steps:
        raise RuntimeError(f"A search on {dataset} ended early, so the times cannot be compared")
    return [dataset, *data.X.shape, ours.n_trees, n_steps, their_time, our_time, their_time / our_time]


def main() -> None:
    warm_up("iis")
    header = ["Dataset", "N", "P", "Trees, both", "Steps, both", "scikit-learn", "IVS Bench", "Ratio"]
    print_table("IIS, CPU seconds", header, (compare(*case) for case in STEPS.items()))


if __name__ == "__main__":
    main()
