"""Swap's kernels and likelihood, against the direct formulas."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from benchmark_core.selectors.base import standardise
from benchmark_core.selectors.swap.growth import choose, grow
from benchmark_core.selectors.swap.model import NORMAL, fit
from benchmark_core.selectors.swap.noise import scales, with_spread
from benchmark_core.selectors.swap.shapes import Factor
from benchmark_core.selectors.swap.table import BINS, Table

N = 600
EVEN = np.ones(N)
LINE = [(Factor(0),)]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    return Table(standardise(rng.normal(size=(N, 4))))


def plain_fit(table, y, terms):
    return fit(table, scales(standardise(y))[0], terms, EVEN)


def test_sums_by_bin_match_bincount(table, rng):
    rows = rng.normal(size=(3, N))
    expected = [[np.bincount(table.bins[j], row, BINS) for row in rows] for j in (2, 0)]
    np.testing.assert_allclose(table.sum_by_bin([2, 0], rows), np.swapaxes(expected, 1, 2), atol=1e-5)


@pytest.mark.parametrize("start", [0, 1, 6])
def test_subset_search_ends_on_the_true_columns_from_any_start(rng, start):
    columns = rng.normal(size=(6, N))
    y = columns[2] + columns[4] + 0.3 * rng.normal(size=N)
    columns[0] = y + rng.normal(size=N) * 5
    assert choose(np.vstack([columns, y]), EVEN, np.full(6, 8.0), start) == [2, 4]


def test_subset_search_exchanges_a_column_for_a_cheaper_copy(rng):
    x, noise = rng.normal(size=(2, N))
    assert choose(np.array([x, x, x + noise]), EVEN, np.array([5.0, 2.0]), start=1) == [1]


@pytest.mark.parametrize("degrees", [3.0, NORMAL])
def test_misfit_is_the_negative_t_log_likelihood(table, rng, degrees):
    y = standardise(table.values[0] + rng.standard_t(5, N))
    output = replace(scales(y)[0], degrees=degrees)
    model = fit(table, output, LINE, EVEN)
    unit = y.std() / output.values.std()
    expected = -stats.t.logpdf(unit * model.residual, degrees, scale=unit * np.sqrt(model.variance)).sum()
    assert model.misfit == pytest.approx(expected, abs=0.2)


def test_a_logarithm_wins_only_where_the_noise_multiplies(table, rng):
    def best_scale(y):
        return np.argmin([fit(table, scale, LINE, EVEN).misfit for scale in scales(standardise(y))])

    y = table.values[0] + 0.5 * rng.normal(size=N)
    assert best_scale(y) == 0
    assert best_scale(np.exp(y)) > 3


def test_the_noise_model_finds_heavy_tails_and_uneven_spread(table, rng):
    x, z = table.values[:2]
    heavy = with_spread(plain_fit(table, x + rng.standard_cauchy(N), LINE)).output
    assert heavy.degrees == 1.5

    uneven = with_spread(plain_fit(table, x + np.exp(0.6 * z) * rng.normal(size=N), LINE)).output
    assert uneven.spread_inputs == (1,)
    assert np.corrcoef(np.log(uneven.precision), z)[0, 1] < -0.9


def test_a_threshold_is_tuned_between_the_grid_points(table, rng):
    y = (table.ranks[0] > 0.61) + 0.05 * rng.normal(size=N)
    terms = grow(plain_fit(table, y, []), [0]).terms
    assert {step.shape for (step,) in terms} in ({"above"}, {"below"})
    assert all(abs(step.knob - 0.61) < 0.009 for (step,) in terms)  # the grid has 0.575 and 0.65
