"""`knn_cmi` beside the same search, with the same shuffles, on SciPy's k-d trees."""

from threadpoolctl import threadpool_limits

from benchmark_core.datasets.catalogue import load_replicate
from benchmark_core.selectors import KnnCMISelector
from benchmarks.report import best_time, print_table
from tests.core.selectors.tree_cmi import TreeCMISelector

REPLICATE = 17
DATASETS = ["TAR2", "Friedman_c0_50_m", "Salinity_5_h"]


def against_trees(name: str) -> list[object]:
    replicate = load_replicate(name, REPLICATE)
    X, y = replicate.X, replicate.y
    selector, baseline = KnnCMISelector().fit(X, y), TreeCMISelector()
    ours = best_time(lambda: selector.fit(X, y))
    trees = best_time(lambda: baseline.fit(X, y), repeats=1)
    same = "yes" if selector.selected_ == baseline.selected_ else "no"
    return [name, *X.shape, len(selector.steps_), ours, trees, trees / ours, same]


def main() -> None:
    with threadpool_limits(1):
        print_table(
            "k-NN CMI against SciPy's k-d trees",
            ["Dataset", "N", "P", "Steps", "Ours, s", "Trees, s", "Ratio", "Same inputs"],
            map(against_trees, DATASETS),
        )


if __name__ == "__main__":
    main()
