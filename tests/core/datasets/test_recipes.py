"""Each family against its equation, written out again here on the files' own columns."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets import camels
from tests.core.datasets.equations import EQUATIONS, assert_standard_normal


def pooled(name, replicates=30):
    tables = [load_replicate(name, number) for number in range(1, replicates + 1)]
    return pd.concat([table.X for table in tables]), pd.concat([table.y for table in tables])


def measured(filename):
    return pd.read_csv(f"{camels.__path__[0]}/{filename}", index_col="date")


@pytest.mark.parametrize("name", EQUATIONS)
def test_the_equation_leaves_only_standard_normal_noise(name):
    X, y = pooled(name, replicates=1 if DATASETS[name].n > 1000 else 30)
    parts = X[list(load_replicate(name, 1).relevant)]
    if name.startswith("Salinity"):
        parts = X[["Q07068000.t-1", "Q07066000.t-1", "Q14305500.t-1"]]
    noise = EQUATIONS[name](y.to_numpy(), *parts.to_numpy().T)
    assert_standard_normal(noise)
    assert X.corrwith(pd.Series(noise, X.index)).abs().max() < 4.5 / np.sqrt(len(X))


@pytest.mark.parametrize("name", ["AR1", "AR9_70", "TAR2"])
def test_an_autoregression_lags_its_own_output(name):
    replicate = load_replicate(name, 4)
    for lag in range(1, 16):
        np.testing.assert_array_equal(replicate.X[f"x.t-{lag}"][lag:], replicate.y[:-lag])


def test_an_autoregression_starts_warm():
    first_values = [load_replicate("AR1", number).X["x.t-15"][0] for number in range(1, 31)]
    assert np.std(first_values) == pytest.approx(0.866 / np.sqrt(1 - 0.9**2), rel=0.35)


@pytest.mark.parametrize(("name", "correlation"), [("NL_500", 0), ("NL2", 0.75)])
def test_nl_inputs_are_equally_correlated_normals(name, correlation):
    X, _ = pooled(name)
    np.testing.assert_allclose(X.cov(), correlation + (1 - correlation) * np.eye(15), atol=0.04)
    assert_standard_normal(X["x.2"])


@pytest.mark.parametrize(
    ("name", "blocks"),
    [("Friedman_c0_10_m", []), ("Friedman_c25_10_h", [["x1", "x4", "x6", "x7", "x8"], ["x3", "x9"]])],
)
def test_friedman_inputs_are_uniform_and_correlated_only_within_blocks(name, blocks):
    X, _ = pooled(name)
    expected = pd.DataFrame(0.0, X.columns, X.columns)
    for block in blocks:
        expected.loc[block, block] = 6 / np.pi * np.arcsin(0.8 / 2)  # what the copula gives to uniforms
    np.testing.assert_allclose(X.corr(), np.maximum(expected, np.eye(10)), atol=0.045)
    assert min(stats.kstest(X[column], "uniform").pvalue for column in X) > 1e-4


def test_salinity_inputs_are_the_measured_flows():
    flows = np.log1p(measured("flows_16_gauges.csv"))
    expected = {f"Q{gauge}.t-{lag}": flows[gauge].shift(lag) for gauge in flows for lag in range(1, 11)}
    X = load_replicate("Salinity_10_h", 7).X
    assert list(X) == list(expected)
    np.testing.assert_allclose(X, pd.DataFrame(expected)[10:], rtol=5e-6)


def test_kentucky_has_the_measured_records_and_the_coefficients_that_fit_them():
    days = measured("rainfall_runoff_07068000.csv")
    flow = days.flow_cfs.to_numpy()[10:] * 0.0283168
    X = load_replicate("Kentucky", 1).X
    np.testing.assert_allclose(X["Qt.t-1"][1:], flow[:-1], rtol=5e-6)
    np.testing.assert_array_equal(X["Ert.t"] > 0, days.rain_mm[10:] > 0)
    np.testing.assert_array_equal(X["Ert.t-10"][10:], X["Ert.t"][:-10])

    terms = np.c_[np.ones(len(X)), np.log(X[["Qt.t-1", "Qt.t-2"]]), np.sqrt(X[["Ert.t", "Ert.t-1"]])]
    coefficients, (squares,), *_ = np.linalg.lstsq(terms, np.log(flow))
    np.testing.assert_allclose(coefficients, [0.338, 1.089, -0.184, 0.0617, 0.0616], rtol=3e-3)
    assert 1 - squares / len(X) / np.log(flow).var() == pytest.approx(0.949, abs=1e-3)


@pytest.mark.parametrize("name", ["Salinity_5_m", "Kentucky"])
def test_measured_replicates_share_their_inputs_but_not_their_noise(name):
    first, second = load_replicate(name, 1), load_replicate(name, 2)
    assert first.X.equals(second.X)
    assert (first.y != second.y).mean() > 0.99


def test_miller_is_an_exact_difference_beside_a_better_looking_decoy():
    X, y = pooled("Miller")
    np.testing.assert_allclose(X.x1 - X.x2, y, atol=2e-5)
    assert stats.kstest(y * np.sqrt(2) + 2, stats.gamma(2).cdf).pvalue > 1e-4
    assert_standard_normal((X.x1 + X.x2) / 2 / 1.2)
    assert_standard_normal((X.x3 - y) / 0.7)
    assert X.corrwith(y).abs().idxmax() == "x3"
