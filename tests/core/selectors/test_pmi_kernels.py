import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, settings

from benchmark_core.selectors import PMISelector
from benchmark_core.selectors.kernels import density, grids
from benchmark_core.selectors.kernels.pairs import sum_over_pairs
from benchmark_core.selectors.kernels.smoothing import kernel_residuals
from tests.core.selectors import direct_pmi
from tests.core.selectors.direct_pmi import scale
from tests.core.selectors.pmi_tables import SHAPES, shaped_table, tables


def assert_same_scores(table):
    u, *candidates = scale(table).T.copy()
    fast = density.mutual_information(u, np.array(candidates))
    assert fast == pytest.approx(direct_pmi.scores(table[:, 0], table[:, 1:]), abs=1e-5, rel=0)


def assert_same_residuals(Z, values):
    expected = values - direct_pmi.regression(Z, values)
    assert kernel_residuals(Z.T, values.T) == pytest.approx(expected.T, abs=2e-5, rel=1e-4)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(tables(columns=3, most_rows=400))
def test_scores_agree_with_the_direct_formula(table):
    assume(np.abs(np.corrcoef(table.T)[0, 1:]).max() < 1 - 1e-9)  # the formula needs an invertible covariance
    assert_same_scores(table)


@pytest.mark.parametrize("rows", [3, 4, 5, 13])
def test_scores_agree_on_very_few_rows(rows):
    assert_same_scores(np.random.default_rng(rows).normal(size=(rows, 4)))


def test_scores_agree_beside_thousands_of_ties():
    rng = np.random.default_rng(0)
    assert_same_scores(rng.exponential(size=(3000, 2)) * (rng.random((3000, 2)) < 0.02))


def test_an_exactly_collinear_pair_has_the_highest_finite_score():
    u, noise = np.random.default_rng(0).normal(size=(2, 200))
    same, opposite, close = density.mutual_information(
        scale(u), np.array([scale(u), scale(-u), scale(u + noise / 100)])
    )
    assert close < same == pytest.approx(opposite) and same < 20


def test_far_outliers_add_one_window_each_to_the_axis():
    values = np.array([-1e12, 0, 0.1, 1e6, 1e15])
    assert grids.place_columns(values, 1.0).width == 3 * grids.WINDOW + grids.STRIP


def test_a_million_ties_lose_no_precision_on_the_grid():
    values = np.r_[0, np.full(10**6, 0.3)]
    columns, lines = grids.place_columns(values, 1.0), grids.place_lines(values, 1.0)
    ones, on_line, on_plane = np.ones((3, len(values)), np.float32)
    grids.sum_on_line(columns, ones, on_line)
    grids.sum_on_plane(columns, lines, ones, on_plane)
    assert on_line[:2] == pytest.approx([1e6 * np.exp(-0.045) + 1, 1e6 + np.exp(-0.045)], rel=3e-6)
    assert on_plane[:2] == pytest.approx([1e6 * np.exp(-0.09) + 1, 1e6 + np.exp(-0.09)], rel=3e-6)


@pytest.mark.parametrize("count", [0, 1, 256, 300, 600])
@pytest.mark.parametrize(("precision", "tolerance"), [(np.float32, 1e-5), (np.float64, 1e-12)])
def test_pair_sums_of_the_first_points_leave_each_point_out(count, precision, tolerance):
    rng = np.random.default_rng(count)
    points, table = rng.normal(size=(3, 600)), rng.random((2, 600)).astype(precision)
    weights = np.exp(-((points[:, None] - points[:, :, None]) ** 2).sum(axis=0) / 2) - np.eye(600)
    assert sum_over_pairs(points, table, count) == pytest.approx(table @ weights[:, :count], rel=tolerance)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tables(columns=5, most_rows=600))
@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_residuals_agree_with_the_direct_formula(inputs, table):
    Z, values = np.hsplit(scale(table), [inputs])
    assume(np.linalg.det(np.atleast_2d(np.cov(Z.T))) > 1e-9)
    assert_same_residuals(Z, values)


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_residuals_agree_at_the_edge_of_a_crowd(inputs, shape):
    table = shaped_table([shape] * inputs + list(SHAPES), 3000, 0.5, np.random.default_rng(inputs))
    assert_same_residuals(*np.hsplit(scale(table), [inputs]))


def test_narrow_residuals_keep_double_precision():
    rng = np.random.default_rng(0)
    Z, values = scale(rng.normal(size=(300, 1))), rng.normal(size=(300, 1))
    values[Z.argmax()] = 1e8
    values = scale(values)
    expected = values - direct_pmi.regression(Z, values)
    assert kernel_residuals(Z.T, values.T) == pytest.approx(expected.T, abs=1e-12)


def test_collinear_inputs_and_a_lone_row_give_finite_residuals():
    a, b = np.random.default_rng(0).normal(size=(2, 400))
    a[0] = 1e4
    inputs = scale(np.column_stack([a, b, a + b])).T
    assert np.isfinite(kernel_residuals(inputs, inputs)).all()


def test_memory_stays_far_below_an_n_by_n_array():
    rows = 6000
    X = np.random.default_rng(0).standard_cauchy(size=(rows, 4))
    selector = PMISelector(stop="none", max_inputs=2).fit(X[:200, 1:], X[:200, 0])  # compiles
    tracemalloc.start()
    selector.fit(X[:, 1:], X[:, 0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < rows * rows / 4
