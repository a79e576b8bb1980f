"""The forms that a Python algorithm and its answer may take."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmark_core import load_replicate
from benchmark_core.cli.run.algorithms import load_algorithm
from benchmark_core.cli.run.jobs import Request
from benchmark_core.cli.run.python import names_in
from benchmark_core.problems import InputError

CANDIDATES = pd.Index(["a", "b", "c"])
MODULE = """
import numpy as np
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

best = SelectKBest(f_regression, k=1)
pipeline = make_pipeline(StandardScaler(), best)
top = lambda X, y, n: X.corrwith(y).nlargest(n).index
lucky = lambda X, y: np.random.permutation(X.columns)
"""


@pytest.fixture
def select(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("select.py").write_text(MODULE)  # also the name of one of Python's own modules
    data = load_replicate("AR1", 1)

    def call(reference, seed=1, **parameters):
        return load_algorithm(Request((reference,), parameters), tmp_path).select(data.X, data.y, seed)[0]

    return call


@pytest.mark.parametrize(
    ("reference", "parameters", "expected"),
    [
        ("select:best", {}, ["x.t-1"]),
        ("select.py:best", {"k": 2}, ["x.t-1", "x.t-2"]),
        ("select:pipeline", {}, ["x.t-1"]),
        ("select:top", {"n": 2}, ["x.t-1", "x.t-2"]),
        ("benchmark_core.selectors:PCISSelector", {"max_inputs": 1}, ["x.t-1"]),
    ],
)
def test_functions_selectors_and_classes_all_run(select, reference, parameters, expected):
    assert select(reference, **parameters) == expected


def test_the_seed_fixes_a_random_algorithm(select):
    assert select("select:lucky", 1) == select("select:lucky", 1) != select("select:lucky", 2)


@pytest.mark.parametrize(
    ("reference", "parameters", "message"),
    [
        ("pmii", {}, "Did you mean pmi?"),
        ("pmi", {"stopp": "r2"}, "Did you mean stop?"),
        ("pmi", {"stop": "never"}, "'stop' parameter"),
        ("select:absent", {}, "nothing named 'absent'"),
        ("select:np", {}, "neither a function"),
        ("sklearn.linear_model:Ridge", {}, "SelectFromModel"),
    ],
)
def test_a_wrong_reference_is_explained(select, reference, parameters, message):
    with pytest.raises(InputError, match=message):
        select(reference, **parameters)


@pytest.mark.parametrize(
    "answer",
    [
        np.array(["a", "c"]),
        np.array([0, 2]),
        np.array([True, False, True]),
        pd.Series([True, True, False], index=["a", "c", "b"]),
        pd.DataFrame({"a": [1], "c": [2]}),
    ],
)
def test_each_form_of_answer_gives_the_same_names(answer):
    assert names_in(answer, CANDIDATES) == ["a", "c"]


@pytest.mark.parametrize("answer", [None, [1, 0, 1], [3], [-1], [0.2, 0.5, 0.3], [True, False], {"a": 1}])
def test_an_unclear_answer_is_refused(answer):
    with pytest.raises(InputError):
        names_in(answer, CANDIDATES)
