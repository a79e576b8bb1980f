import numpy as np
from boruta import BorutaPy
from sklearn.ensemble import ExtraTreesRegressor

from benchmark_core.selectors import BorutaSelector

X = np.random.default_rng(0).normal(size=(300, 8))
y = 2 * X[:, 0] * X[:, 1] + np.abs(X[:, 2]) * 2


def test_agrees_with_the_boruta_package_on_inputs_with_no_linear_effect():
    trees = ExtraTreesRegressor(min_samples_split=15)
    theirs = BorutaPy(trees, n_estimators=30, max_iter=21, alpha=0.01, two_step=False, random_state=0)
    ours = BorutaSelector(n_trees=30, max_iter=20, random_state=0)
    assert list(ours.fit(X, y).support_) == list(theirs.fit(X, y).support_) == [True] * 3 + [False] * 5


def test_decides_as_soon_as_the_corrected_test_allows():
    # Ten straight wins are the fewest with a chance below 0.01 / 8.
    steps = BorutaSelector(random_state=0, max_iter=10).fit(X, y).steps_
    assert list(steps.decision[:3]) == ["confirmed"] * 3
    assert "rejected" in set(steps.decision)


def test_undecided_inputs_are_not_selected():
    selector = BorutaSelector(random_state=0, max_iter=9).fit(X, y)
    assert (selector.selected_, selector.n_iter_, set(selector.steps_.decision)) == ([], 9, {"undecided"})


def test_confirms_less_than_one_input_of_pure_noise_on_average():
    noise = np.random.default_rng(1).normal(size=(10, len(X)))
    chosen = [BorutaSelector(n_trees=30, random_state=0).fit(X, target).support_ for target in noise]
    assert np.sum(chosen) < len(noise)
