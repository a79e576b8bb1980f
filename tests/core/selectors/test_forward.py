"""PMI and PCIS. `expected/` has four synthetic tables and the first steps of the authors' R programs."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from benchmark_core.selectors import PCISSelector, PMISelector
from tests.core.selectors.direct_pmi import direct_pmi

EXPECTED = Path(__file__).parent / "expected"
MEASURES = ["score", "r2", "aic", "hampel"]

each_table = pytest.mark.parametrize("name", ["ar9_short", "friedman", "skewed", "tar2"])
each_selector = pytest.mark.parametrize("selector", [PMISelector, PCISSelector])


def load(name):
    table = pd.read_csv(EXPECTED / f"{name}.csv", index_col="ID")
    return table.iloc[:, :-1], table.iloc[:, -1]


def authors_steps(name, method):
    return pd.read_csv(EXPECTED / f"{name}.{method}.csv")


def printed(steps):
    return steps.set_index("input")[MEASURES].map("{:.4g}".format).reset_index().to_dict("records")


def normal(rows, columns):
    return np.random.default_rng(0).normal(size=(rows, columns))


@each_table
def test_the_direct_formula_gives_every_printed_digit(name):
    assert printed(direct_pmi(*load(name), steps=6)) == printed(authors_steps(name, "pmi"))


@each_table
def test_pcis_gives_every_printed_digit(name):
    steps = PCISSelector(stop="none", max_inputs=6).fit(*load(name)).steps_
    assert printed(steps) == printed(authors_steps(name, "pcis"))


@each_table
def test_pmi_takes_the_authors_steps(name):
    steps = PMISelector(stop="none", max_inputs=6).fit(*load(name)).steps_
    authors, direct = authors_steps(name, "pmi"), direct_pmi(*load(name), steps=6)
    assert list(steps.input) == list(authors.input)
    np.testing.assert_allclose(steps[MEASURES], authors[MEASURES], rtol=1e-3)
    np.testing.assert_allclose(steps[["score", "r2"]], direct[["score", "r2"]], rtol=0, atol=1e-5)


@pytest.mark.parametrize(
    ("selector", "name", "kept"),
    [
        (PMISelector(), "ar9_short", 3),
        (PMISelector(), "friedman", 5),
        (PMISelector(stop="r2"), "tar2", 2),
        (PMISelector(stop="hampel"), "skewed", 3),
        (PMISelector(stop="hampel"), "ar9_short", 0),
        (PCISSelector(), "friedman", 4),
        (PCISSelector(), "skewed", 4),
        (PCISSelector(stop="aic"), "ar9_short", 3),
        (PCISSelector(stop="hampel"), "ar9_short", 1),
    ],
)
def test_a_rule_drops_the_first_input_that_fails_it(selector, name, kept):
    selector.fit(*load(name))
    assert selector.selected_ == list(authors_steps(name, selector.label.lower()).input[:kept])
    assert list(selector.steps_.accepted) == [True] * kept + [False]


def test_r2_is_laxer_than_aic_and_aic_than_bic():
    X, y = load("skewed")
    kept = [len(PCISSelector(stop=stop).fit(X, y).selected_) for stop in ("bic", "aic", "r2")]
    assert kept[0] < kept[1] < kept[2]


@each_selector
def test_hampel_falls_back_on_the_criterion_for_a_lone_candidate(selector):
    x, noise = normal(100, 2).T
    fitted = selector(stop="hampel").fit(x[:, None], x + noise)
    assert fitted.selected_ == ["x0"]
    assert list(fitted.steps_.hampel) == [0]


@each_selector
def test_a_copy_of_an_input_is_never_taken(selector):
    a, b, noise = normal(300, 3).T
    X = np.column_stack([a, a, 32 - 1.8 * a, b])
    first, second = selector(stop="none").fit(X, 2 * a + b + noise / 10).selected_
    assert first in {"x0", "x1", "x2"} and second == "x3"


def test_pcis_skips_a_combination_of_its_inputs():
    a, b, noise = normal(100, 3).T
    assert len(PCISSelector(stop="none").fit(np.column_stack([a, b, a + b]), a - b + noise).selected_) == 2


def test_an_exact_fit_ends_the_search():
    X = normal(200, 6)
    assert list(PCISSelector(stop="none").fit(X, 3 * X[:, 2] - X[:, 4]).steps_.input) == ["x2", "x4"]
    X = normal(2000, 3)
    X[:, 1] = X[:, 1] > 0
    assert list(PMISelector(stop="none").fit(X, X[:, 1]).steps_.input) == ["x1"]


@each_selector
@pytest.mark.parametrize("rows", [2, 3, 4, 8])
def test_few_rows_leave_a_degree_of_freedom(selector, rows):
    table = normal(rows, 21)
    fitted = selector(stop="none").fit(table[:, 1:], table[:, 0])
    assert len(fitted.selected_) == max(rows - 2, 1)
    assert np.isfinite(fitted.steps_[MEASURES]).all(axis=None)


@each_selector
@pytest.mark.parametrize(("unit", "offset"), [(1e9, 0), (1e-9, 0), (1, 1e9), (1e-2, 1e9)])
def test_units_and_offsets_change_nothing(selector, unit, offset):
    X, y = load("friedman")
    plain, moved = selector().fit(X, y), selector().fit(X * unit + offset, y * unit + offset)
    assert moved.selected_ == plain.selected_
    np.testing.assert_allclose(moved.steps_[["score", "r2"]], plain.steps_[["score", "r2"]], atol=1e-4)


@each_selector
def test_a_mostly_zero_input_is_found(selector):
    X = normal(400, 6)
    X[:, :3] = np.maximum(X[:, :3] - 1, 0)
    assert selector().fit(X[:, :5], 5 * X[:, 1] + X[:, 5] / 5).selected_ == ["x1"]


@each_selector
def test_a_pipeline_sees_only_the_selected_inputs(selector):
    pipeline = make_pipeline(selector(), LinearRegression()).fit(*load("tar2"))
    assert list(pipeline[:-1].get_feature_names_out()) == ["x.t-6", "x.t-10"]
    assert pipeline[-1].n_features_in_ == 2


@each_selector
@pytest.mark.parametrize("wrong", [{"stop": "never"}, {"max_inputs": 0}])
def test_a_wrong_parameter_is_named(selector, wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        selector(**wrong).fit(*load("tar2"))
