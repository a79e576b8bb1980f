"""What every registered selector promises."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from benchmark_core.problems import InputError
from benchmark_core.selectors import SELECTORS
from benchmark_core.selectors.base import standardise

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=SELECTORS)
def selector(request):
    selector = SELECTORS[request.param]()
    # These tests ask for exact answers, which a test at the usual level of 0.05 does not promise.
    settings = {"random_state": 0, "n_trees": 30, "alpha": 0.01}
    return selector.set_params(**{name: settings[name] for name in settings.keys() & selector.get_params()})


def planted():
    """A table in which only b and e matter."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(200, 6)), columns=list("abcdef"))
    noise = 0.2 * random.normal(size=len(X))
    noise -= LinearRegression().fit(X, noise).predict(X)  # so that no column correlates with it by chance
    return X, (X.b - 0.8 * X.e + noise).rename("flow")


def select(selector, X, y):
    """Fit, and check that the different accounts of the answer are finite and agree."""
    selector.fit(X, y)
    steps = selector.steps_
    assert np.isfinite(steps[["score", "r2"]].to_numpy(float)).all()
    assert not steps.isna().any(axis=None)
    assert sorted(selector.selected_) == sorted(selector.get_feature_names_out())
    assert set(selector.selected_) <= set(steps.input[steps.accepted.astype(bool)])
    return set(selector.selected_)


def test_finds_a_planted_answer(selector):
    assert select(selector, *planted()) == {"b", "e"}


def test_the_same_seed_gives_the_same_search(selector):
    X, y = (part[:60] for part in planted())
    first = selector.fit(X, y).steps_
    pd.testing.assert_frame_equal(selector.fit(X, y).steps_, first, check_exact=True)


def test_describes_itself(selector):
    assert selector.label and selector.summary
    assert json.loads(json.dumps(selector.get_params())) == selector.get_params()


def test_leaves_the_data_alone(selector):
    X, y = (np.array(part) for part in planted())
    selector.fit(X, y)
    np.testing.assert_array_equal(np.column_stack([X, y]), np.column_stack(planted()))


def test_works_in_a_pipeline(selector):
    X, y = planted()
    pipeline = make_pipeline(selector, LinearRegression()).set_output(transform="pandas").fit(X, y)
    assert list(pipeline[-1].feature_names_in_) == ["b", "e"]
    assert pipeline.score(X, y) > 0.95


@pytest.mark.filterwarnings("ignore:No features were selected", "ignore::sklearn.exceptions.SkipTestWarning")
def test_passes_the_estimator_checks(selector):
    results = check_estimator(selector, on_fail=None)
    assert {each["check_name"]: each["exception"] for each in results if each["status"] == "failed"} == {}


@pytest.mark.parametrize(("scale", "offset"), [(1e9, 0), (1e-9, 0), (1, 1e9), (1e300, 0), (1e-300, 0)])
def test_units_do_not_matter(selector, scale, offset):
    X, y = planted()
    assert select(selector, X * scale + offset, y * scale + offset) == {"b", "e"}


def test_values_that_differ_only_in_their_last_digits_are_centred():
    X, _ = planted()
    assert standardise(1e9 + 1e-5 * X.to_numpy()).mean(axis=0) == pytest.approx(0, abs=1e-12)


def test_ignores_constant_and_irrelevant_mostly_zero_columns(selector):
    X, y = planted()
    X = X.assign(a=0.1, c=0, d=X.d.where(X.d > 1.5, 0), f=np.arange(len(X)) == 7)
    assert select(selector, X, y) == {"b", "e"}


def test_finds_a_mostly_zero_input(selector):
    X, y = planted()
    X["rain"] = X.pop("a").clip(lower=0.9) - 0.9
    assert "rain" in select(selector, X, y + 10 * X.rain)


def test_copes_with_a_mostly_zero_output(selector):
    X, _ = planted()
    assert "b" in select(selector, X, X.b.clip(lower=0.9) - 0.9)


def test_takes_one_of_two_copies(selector):
    X, y = planted()
    chosen = select(selector, X.assign(copy=X.b, mirror=1 - 2 * X.e), y)
    twins = [chosen & {"b", "copy"}, chosen & {"e", "mirror"}]
    assert chosen == twins[0] | twins[1]
    # Boruta seeks every relevant input, not the fewest that will do.
    assert [len(pair) for pair in twins] == ([2, 2] if selector.label == "Boruta" else [1, 1])


def test_an_exact_fit_ends_the_search(selector):
    X, _ = planted()
    assert select(selector, X, X.c) == {"c"}


def test_one_candidate(selector):
    X, y = planted()
    assert select(selector, X[["b"]], y) == {"b"}


def test_nothing_explains_a_constant_and_a_constant_explains_nothing(selector):
    X, y = planted()
    assert select(selector, X, y * 0 + 0.1) == set()
    assert select(selector, X * 0 + 0.1, y) == set()


@pytest.mark.parametrize("n_rows", [2, 3, 4, 5, 7, 11])
def test_very_few_rows(selector, n_rows):
    X, y = planted()
    assert len(select(selector, X[:n_rows], y[:n_rows])) < n_rows


@pytest.mark.parametrize("outlier", [1e4, -1e9, 1e37])
def test_an_outlier_in_an_irrelevant_column_hides_nothing(selector, outlier):
    X, y = planted()
    X.loc[3, "a"] = outlier
    assert select(selector, X, y) >= {"b", "e"}


@pytest.mark.parametrize("outlier", [1e4, -1e9, 1e37])
def test_an_outlier_in_a_relevant_column_or_the_output_gives_a_finite_answer(selector, outlier):
    X, y = planted()
    assert "e" in select(selector, X.assign(b=X.b.where(X.index != 3, outlier)), y)
    assert select(selector, X, y.where(X.index != 3, outlier)) <= set(X)


@pytest.mark.parametrize(("gap", "dtype"), [(np.nan, float), (np.inf, float), (pd.NA, "Float64")])
def test_a_missing_value_is_refused_by_its_column(selector, gap, dtype):
    X, y = (part.astype(dtype) for part in planted())
    with pytest.raises(InputError, match=r"column flow$"):
        selector.fit(X, y.where(X.index != 3, gap))
    X.loc[3, "d"] = gap
    with pytest.raises(InputError, match=r"column d$"):
        selector.fit(X, y)
