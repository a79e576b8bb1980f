import numpy as np
import pytest
from sklearn.linear_model import LassoCV, LinearRegression
from sklearn.model_selection import KFold

from benchmark_core.selectors import LassoSelector
from benchmark_core.selectors.base import standardise


def linear(n_rows, n_inputs):
    random = np.random.default_rng(0)
    X = standardise(random.normal(size=(n_rows, n_inputs)))
    return X, standardise(X[:, [5, 1, 3]] @ [3, -2, 1] + random.normal(size=n_rows))


def test_lists_inputs_as_they_enter_with_the_r2_of_least_squares():
    X, y = linear(300, 20)
    selector = LassoSelector(random_state=0).fit(X, y)
    assert selector.selected_ == ["x5", "x1", "x3"]
    assert selector.steps_.r2[1] == pytest.approx(
        LinearRegression().fit(X[:, [5, 1]], y).score(X[:, [5, 1]], y)
    )


def test_no_margin_gives_the_larger_selection_of_lasso_cv():
    X, y = linear(300, 20)
    expected = LassoCV(alphas=50, cv=KFold(5, shuffle=True, random_state=0)).fit(X, y).coef_ != 0
    assert list(LassoSelector(standard_errors=0, random_state=0).fit(X, y).support_) == list(expected)
    assert expected.sum() > 3


def test_more_candidates_than_rows():
    assert LassoSelector(random_state=0).fit(*linear(60, 200)).selected_[:3] == ["x5", "x1", "x3"]


def test_selects_nothing_from_noise():
    X, _ = linear(300, 20)
    assert LassoSelector(random_state=0).fit(X[:, 1:], X[:, 0]).selected_ == []
