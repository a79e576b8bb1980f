import numpy as np
import pytest

from benchmark_core import load_replicate, selection_accuracy
from benchmark_core.selectors import BorutaSelector, IISSelector


def friedman():
    random = np.random.default_rng(0)
    X = random.uniform(size=(400, 10))
    signal = 10 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 20 * (X[:, 2] - 0.5) ** 2 + 10 * X[:, 3] + 5 * X[:, 4]
    return X, signal + random.normal(size=len(X))


def iis(**settings):
    return IISSelector(n_trees=100, random_state=0).set_params(**settings)


WEAK_LAG = pytest.mark.xfail(reason="x.t-6 does little alone, so it can lose its one-input trial to chance")


@pytest.mark.parametrize("dataset", ["AR1", "AR9_500", "TAR1", pytest.param("TAR2", marks=WEAK_LAG)])
def test_comes_within_four_hundredths_of_the_papers_score(dataset):
    replicates = [load_replicate(dataset, number) for number in range(1, 11)]
    scores = [
        selection_accuracy(iis().fit(r.X, r.y).selected_, r.relevant, r.X.columns).sa for r in replicates
    ]
    assert np.mean(scores) > 0.96


def test_takes_the_strong_lag_of_tar2_first_and_mostly_finds_the_weak_one():
    replicates = [load_replicate("TAR2", number) for number in range(1, 11)]
    selections = [iis().fit(r.X, r.y).selected_ for r in replicates]
    assert {selected[0] for selected in selections} == {"x.t-10"}
    assert sum("x.t-6" in selected for selected in selections) >= 8


def test_each_accepted_step_raises_r2_by_more_than_tol():
    steps = iis().fit(*friedman()).steps_
    assert list(steps.r2.diff()[1:] > 0.01) == list(steps.accepted[1:])
    assert steps.accepted.sum() > 2


def test_the_first_input_is_kept_whatever_tol_is():
    assert list(iis(tol=1).fit(*friedman()).steps_.accepted) == [True, False]


def test_stops_at_max_inputs():
    assert list(iis(max_inputs=2).fit(*friedman()).steps_.accepted) == [True, True]


def test_an_input_that_wins_twice_ends_the_search():
    X, _ = friedman()
    steps = iis(tol=0, nmin=200).fit(X, X[:, 3]).steps_
    assert list(zip(steps.input, steps.accepted, strict=True)) == [("x3", True), ("x3", False)]


def test_seeds_differ():
    first, second = (iis(random_state=seed).fit(*friedman()).steps_.r2[0] for seed in (1, 2))
    assert first != second


def test_sorted_rows_are_shuffled_before_they_are_folded():
    X, y = friedman()
    assert iis().fit(X[y.argsort()], np.sort(y)).steps_.r2.max() > 0.7


@pytest.mark.parametrize("selector", [iis(), BorutaSelector(random_state=0)], ids=["iis", "boruta"])
@pytest.mark.parametrize("fill", [-1e9, 9.97e36])
def test_a_fill_value_does_not_hide_its_column(selector, fill):
    X, y = friedman()
    X[7, 3] = fill
    assert selector.fit(X, y).support_[3]


@pytest.mark.parametrize("setting", [{"n_trees": 0}, {"nmin": 1}, {"tol": -1}, {"max_inputs": 0}])
def test_refuses_impossible_settings(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        iis(**setting).fit(*friedman())
