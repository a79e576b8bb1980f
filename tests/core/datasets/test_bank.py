import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmark_core.datasets.families.bank_queues import MINUTES, day_of_arrivals, turned_away
from tests.core.datasets.files import bank_files

# Of DELVE's bank-8 data, 8,192 rows each: mean, sd, skew, share of zeros, linear R² on the eight inputs.
PUBLISHED = {
    "Bank_fm": (0.1615, 0.1519, 1.06, 0.014, 0.935),
    "Bank_fh": (0.1680, 0.1430, 1.06, 0.005, 0.742),
    "Bank_nm": (0.0431, 0.0621, 2.40, 0.050, 0.744),
    "Bank_nh": (0.0680, 0.0771, 1.74, 0.022, 0.427),
}


def all_days(name):
    return pd.concat(pd.read_csv(io.BytesIO(file), index_col="ID") for file in bank_files(name))


def linear_r2(X, y):
    _, (squares,), *_ = np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)
    return 1 - squares / len(y) / y.var(ddof=0)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_simulation_has_the_statistics_of_delves_data(name):
    days = all_days(name)
    mean, sd, skew, zeros, r2 = PUBLISHED[name]
    assert days.rej.mean() == pytest.approx(mean, abs=0.005)
    assert days.rej.std() == pytest.approx(sd, abs=0.005)
    assert days.rej.skew() == pytest.approx(skew, rel=0.1)
    assert (days.rej == 0).mean() == pytest.approx(zeros, abs=0.01)
    assert linear_r2(days.iloc[:, :8], days.rej) == pytest.approx(r2, abs=0.03)


def test_the_extra_columns_look_like_the_inputs_and_explain_nothing():
    days = all_days("Bank_nm")
    for extra in range(8, 32):
        assert stats.ks_2samp(days.iloc[:, extra], days.iloc[:, extra % 8]).pvalue > 1e-4
    assert linear_r2(days.iloc[:, 8:32], days.rej) < 0.005
    assert set(days.mxql) == {5, 6, 7, 8}


def test_arrivals_are_poisson_and_divide_among_the_banks_as_the_recipe_says():
    rng = np.random.default_rng(0)
    day = np.array([0.4, -0.3, -0.2, 0.45, 2.5, 0.7, 0.3, 6])
    arrivals = np.hstack([day_of_arrivals(day, rng) for _ in range(60)])

    expected = 0
    for centre, rate in [(day[:2], 1.9), ((-0.2, -0.5), 2.5), ((0.2, 0.3), 0.7)]:
        homes = rng.multivariate_normal(centre, [[0.25, 0.025], [0.025, 0.25]], size=100_000)
        weights = np.exp(-np.linalg.norm(homes[:, None] - [(0.1, 0.1), day[2:4], (-0.7, 0.1)], axis=2) / 0.3)
        expected += rate * (weights / weights.sum(axis=1, keepdims=True)).mean(axis=0)
    np.testing.assert_allclose(arrivals.mean(axis=1), expected, rtol=0.025)
    np.testing.assert_allclose(np.cov(arrivals), np.diag(expected), atol=0.07)


@pytest.mark.parametrize("tellers", [2, 3, 4])
def test_a_swamped_bank_serves_one_customer_a_teller_a_minute(tellers):
    rng = np.random.default_rng(1)
    crowd = np.full(20 * MINUTES, 30)
    served = crowd.sum() - turned_away(crowd, tellers, 8, rng)
    assert served / len(crowd) == pytest.approx(tellers, rel=0.03)


def test_the_days_first_customers_find_one_queue():
    assert turned_away(np.array([20]), 4, 6, np.random.default_rng(2)) == 14
