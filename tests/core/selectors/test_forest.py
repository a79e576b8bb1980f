"""Our Extra-Trees, against scikit-learn's and against what must hold of any tree."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmark_core.selectors.forest import Forest
from benchmarks.sklearn_forest import SklearnForest


def forest(n_trees=20, nmin=2, seed=0, kind=Forest):
    return kind(n_trees, nmin, np.random.RandomState(seed))


def table(n_inputs):
    """Inputs that are smooth, skewed and tied."""
    random = np.random.default_rng(n_inputs)
    X = random.normal(size=(250, n_inputs))
    y = np.sin(2 * X[:, 0]) + X[:, -1] * X[:, n_inputs // 2] + 0.5 * random.normal(size=len(X))
    X[:, 1::3] = np.exp(X[:, 1::3])
    X[:, 2::3] = X[:, 2::3].round()
    return X, y


def assert_agree(measure, n_trees, nmin):
    """The means over eight seeds differ by no more than chance explains."""
    ours, theirs = (
        np.array([measure(forest(n_trees, nmin, seed, kind)) for seed in range(8)])
        for kind in (Forest, SklearnForest)
    )
    standard_error = np.sqrt((ours.var(axis=0, ddof=1) + theirs.var(axis=0, ddof=1)) / 8)
    np.testing.assert_array_less(np.abs(ours.mean(axis=0) - theirs.mean(axis=0)), 4 * standard_error)


@pytest.mark.parametrize(("n_inputs", "nmin"), [(3, 2), (8, 25), (20, 5)])
def test_importances_agree_with_scikit_learn(n_inputs, nmin):
    assert_agree(lambda trees: trees.importances(*table(n_inputs)), 40, nmin)


@pytest.mark.parametrize(("n_inputs", "nmin"), [(1, 2), (1, 25), (3, 12), (20, 5)])
def test_cross_validated_r2_agrees_with_scikit_learn(n_inputs, nmin):
    assert_agree(lambda trees: trees.cross_validate(*table(n_inputs)), 15, nmin)


@pytest.mark.parametrize("n_inputs", [1, 2, 17])
def test_a_node_of_nmin_rows_splits_at_a_uniform_cut(n_inputs):
    X, y = np.zeros((2, n_inputs)), np.array([0.0, 1.0])
    X[1, -1] = 1
    places = np.array([-1, 0, 0.1, 0.5, 0.8, 1, 2])
    queries = np.outer(places, X[1])
    assert forest(20_000, nmin=2).predict(X, y, queries) == pytest.approx(places.clip(0, 1), abs=0.015)
    assert forest(nmin=3).predict(X, y, queries) == pytest.approx(0.5)


@pytest.mark.parametrize(("n_inputs", "dtype"), [(1, np.float64), (2, np.float32)])
def test_values_one_step_of_precision_apart_are_separated(n_inputs, dtype):
    X = np.tile([[1], [1 + float(np.finfo(dtype).eps)]], (10, n_inputs))
    y = np.tile([0.0, 1.0], 10)
    assert forest().predict(X, y, X) == pytest.approx(y, abs=1e-6)


def test_copies_share_their_importance_wherever_they_stand():
    x = np.arange(40.0) % 2
    assert forest(4000).importances(np.tile(x[:, None], 20), x) == pytest.approx(1 / 20, abs=0.015)


def test_folds_without_variance_score_finitely():
    x = np.arange(50.0)
    assert -1 < forest().cross_validate(x[:, None], 0.1 + (x > 44)) < 1


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data(), st.integers(1, 70), st.sampled_from([1, 2, 8, 9, 33]))
def test_full_trees_give_each_row_the_mean_of_its_copies(data, n_rows, n_inputs):
    values = st.floats(-(2.0**61), 2.0**61, width=32)
    X = data.draw(arrays(np.float64, (n_rows, n_inputs), elements=values))
    y = data.draw(arrays(np.float64, n_rows, elements=st.floats(-100, 100)))
    copies = (X[:, None] == X).all(axis=2)
    assert forest(3).predict(X, y, X) == pytest.approx(copies @ y / copies.sum(axis=1), abs=1e-4)
    importances = forest(3).importances(X, y)
    assert (importances >= 0).all()
    assert not importances[np.ptp(X, axis=0) == 0].any()
