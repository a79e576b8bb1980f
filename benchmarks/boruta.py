"""Our Boruta beside the Boruta package on scikit-learn's Extra-Trees: `python -m benchmarks.boruta`."""

from functools import partial

from boruta import BorutaPy
from sklearn.ensemble import ExtraTreesRegressor

from benchmark_core import load_replicate
from benchmark_core.selectors import BorutaSelector
from benchmark_core.selectors.running import warm_up
from benchmarks.report import best_time, print_table

REPLICATE = 17
N_TREES = 100
# Dataset, nmin (our default for its size) and the most iterations.
CASES = [("AR9_500", 25, 30), ("Bank_nh", 20, 30), ("Salinity_5_l", 50, 20)]


class CountedTrees(ExtraTreesRegressor):
    """The package does not say how many ensembles it grew."""

    n_fits = 0

    def fit(self, X, y):
        self.n_fits += 1
        return super().fit(X, y)


def compare(dataset: str, nmin: int, max_iter: int) -> list[object]:
    data = load_replicate(dataset, REPLICATE)
    X, y = data.X.to_numpy(), data.y.to_numpy()
    ours = BorutaSelector(n_trees=N_TREES, nmin=nmin, max_iter=max_iter, random_state=0)
    our_time = best_time(partial(ours.fit, X, y))

    trees = CountedTrees(min_samples_split=nmin)
    # The package counts from 1 and stops short of max_iter. Its one-step test is the one that we use.
    theirs = BorutaPy(
        trees, N_TREES, alpha=ours.alpha, two_step=False, max_iter=ours.n_iter_ + 1, random_state=0
    )
    their_time = best_time(partial(theirs.fit, X, y), repeats=1)
    if trees.n_fits != ours.n_iter_:
        raise RuntimeError(f"The package ended early on {dataset}, so the times cannot be compared")
    agreed = f"{(ours.support_ == theirs.support_).sum()} of {X.shape[1]}"
    return [dataset, *X.shape, N_TREES, ours.n_iter_, agreed, their_time, our_time, their_time / our_time]


def main() -> None:
    warm_up("boruta")
    header = ["Dataset", "N", "P", "Trees, both", "Iterations, both", "Same verdict"]
    header += ["Boruta package", "IVS Bench", "Ratio"]
    print_table("Boruta, CPU seconds", header, (compare(*case) for case in CASES))


if __name__ == "__main__":
    main()
