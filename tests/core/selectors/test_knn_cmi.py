import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark_core.selectors import KnnCMISelector
from benchmark_core.selectors.kernels.neighbours import conditional_information
from benchmark_core.selectors.knn_cmi import dithered_ranks, local_shuffles
from tests.core.selectors.pmi_tables import tables
from tests.core.selectors.tree_cmi import TreeCMISelector, tree_information


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_same_as_trees(table, inputs, k):
    ranks = dithered_ranks(table, np.random.default_rng(0))
    problem = ranks[:, inputs + 1 :], ranks[:, inputs], ranks[:, :inputs], k
    assert conditional_information(*problem) == pytest.approx(tree_information(*problem), abs=1e-12)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tables(columns=7, most_rows=300), st.integers(0, 4), st.integers(1, 20))
def test_estimates_equal_those_from_trees(table, inputs, k):
    assert_same_as_trees(table, inputs, k)


@pytest.mark.parametrize("rows", [2, 3, 40])
@pytest.mark.parametrize("candidates", [1, 16, 17, 40])
@pytest.mark.parametrize("inputs", [0, 2])
def test_any_number_of_rows_and_candidates_fits_the_lanes(rng, rows, candidates, inputs):
    assert_same_as_trees(rng.normal(size=(rows, inputs + 1 + candidates)), inputs, k=rows - 1)


def test_the_search_equals_that_on_trees(rng):
    X = rng.normal(size=(150, 6))
    problem = X[:, :5], X[:, 0] + X[:, 3] ** 2 + X[:, 5] / 5
    pd.testing.assert_frame_equal(
        KnnCMISelector().fit(*problem).steps_, TreeCMISelector().fit(*problem).steps_
    )


def test_estimates_match_gaussian_theory(rng):
    x, z, noise, unrelated = rng.normal(size=(4, 3000))
    ranks = dithered_ranks(np.column_stack([x, z + unrelated, x + z + noise, z]), rng)
    estimates = conditional_information(ranks[:, :2], ranks[:, 2], ranks[:, 3:], 10)
    assert estimates == pytest.approx([np.log(2) / 2, 0], abs=0.03)


def test_shuffles_are_permutations_that_keep_the_link_to_the_inputs(rng):
    taken = dithered_ranks(rng.normal(size=(500, 2)), rng)
    for shuffle in local_shuffles(taken, rng).T:
        assert sorted(shuffle) == list(range(500))
        assert np.mean(shuffle != np.arange(500)) > 0.8
        assert np.corrcoef(taken.T, taken[shuffle].T).diagonal(2).min() > 0.9


@pytest.mark.parametrize("decimals", [9, 0])
def test_unrelated_candidates_pass_about_as_seldom_as_alpha(rng, decimals):
    noise = rng.normal(scale=0.5, size=(100, 150, 9)).round(decimals)
    assert sum(bool(KnnCMISelector().fit(table[:, 1:], table[:, 0]).selected_) for table in noise) <= 12


def test_a_proxy_of_an_input_is_seldom_added(rng):
    exact = 0
    for x, blur, noise in rng.normal(size=(40, 3, 300)):
        exact += KnnCMISelector().fit(np.column_stack([x, x + blur / 2]), x + noise / 2).selected_ == ["x0"]
    assert exact >= 35


def test_an_exact_fit_ends_the_search(rng):
    for X in rng.normal(size=(30, 200, 6)):
        assert KnnCMISelector().fit(X, X[:, 0]).selected_ == ["x0"]


def test_tied_inputs_are_found_and_copies_skipped(rng):
    X = rng.integers(3, size=(400, 5)).astype(float)
    X[:, 4] = X[:, 0]
    assert set(KnnCMISelector().fit(X, X[:, 0] + 2 * X[:, 2]).selected_) in ({"x0", "x2"}, {"x4", "x2"})


def test_only_ranks_matter(rng):
    X = rng.normal(size=(200, 5))
    y = X[:, 1] + X[:, 2]
    plain, stretched = KnnCMISelector().fit(X, y), KnnCMISelector().fit(np.exp(2 * X), y**3)
    pd.testing.assert_frame_equal(plain.steps_, stretched.steps_)


def test_alpha_one_goes_on_to_max_inputs(rng):
    table = rng.normal(size=(100, 7))
    assert len(KnnCMISelector(alpha=1, max_inputs=4).fit(table[:, 1:], table[:, 0]).selected_) == 4
