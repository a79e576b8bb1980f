"""What swap finds that a forward search does not, and what it leaves out."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import threadpool_limits

from benchmark_core import load_replicate
from benchmark_core.selectors import SwapSelector
from benchmarks.problems import draw


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def chosen(X, y, **parameters):
    return set(SwapSelector(**parameters).fit(X, y).get_support(indices=True).tolist())


def planted(seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 8))
    return X, X[:, 0] + X[:, 1] ** 2 + 0.3 * rng.normal(size=300)


@pytest.mark.parametrize(
    "family",
    [
        *("xor", "parity of three", "wave of a sum", "regimes", "fast wave", "logistic map", "Gauss map"),
        *("Cauchy noise", "spread only", "near-duplicates", "suppressors", "wide"),
    ],
)
def test_finds_every_true_input_and_few_others(family):
    extra = 0
    for number in range(200, 204):
        X, y, true = draw(family, number)
        found = chosen(X, y)
        assert true <= found
        extra += len(found - true)
    assert extra <= 3


@pytest.mark.parametrize("family", ["nothing", "nothing, skewed", "nothing, persistent"])
def test_seldom_selects_where_nothing_is_relevant(family):
    assert sum(len(chosen(*draw(family, number)[:2])) for number in range(200, 210)) <= 2


def test_finds_what_sets_the_amount_of_an_output_that_is_mostly_zero():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 8))
    y = (rng.logistic(size=400) < 2 * X[:, 0] - 1) * np.exp(0.1 * X[:, 1] + 0.1 * rng.normal(size=400))
    swap = SwapSelector(caution=2).fit(X, y)
    assert swap.selected_ == ["x0", "x1"]
    assert swap.steps_.move.iloc[-1] == "amount"


def test_takes_millers_decoy_and_then_lets_it_go():
    replicate = load_replicate("Miller", 1)
    swap = SwapSelector().fit(replicate.X, replicate.y)
    assert sorted(swap.selected_) == ["x1", "x2"]
    entry, departure = swap.steps_.query("input == 'x3' and accepted").move
    assert entry == "add"
    assert departure in {"drop", "swap out"}


@pytest.mark.parametrize("family", ["derived decoys", "many weak", "spread only", "dry spells"])
def test_replaying_the_steps_gives_the_selection(family):
    swap = SwapSelector().fit(*draw(family, 200)[:2])
    replayed = []
    for step in swap.steps_.query("accepted").itertuples():
        (replayed.remove if step.move in {"drop", "swap out"} else replayed.append)(step.input)
    assert replayed == swap.selected_
    assert swap.steps_.r2.max() <= 1


@pytest.mark.parametrize("family", ["network", "many weak", "near-duplicates", "product of three"])
def test_the_order_and_units_of_the_columns_do_not_matter(family):
    X, y, _ = draw(family, 201)
    last = X.shape[1] - 1
    assert {last - j for j in chosen(1000 * X[:, ::-1] + 5, y / 7 - 3)} == chosen(X, y)


@pytest.mark.parametrize("wild", [1e9, -1e15])
def test_one_wild_value_hides_nothing(wild):
    X, y = planted()
    y[5] = X[7, 0] = wild
    assert chosen(X, y, caution=2) == {0, 1}


def test_takes_one_of_several_exact_copies():
    X, y = planted()
    assert sorted(j % 8 for j in chosen(np.hstack([X, X, -X]), y)) == [0, 1]


def test_caution_gives_up_faint_inputs_and_keeps_strong_ones():
    X, y, _ = draw("many weak", 200)
    assert chosen(X, y, caution=4) < chosen(X, y)
    assert chosen(*planted(), caution=4) == {0, 1}


@pytest.mark.parametrize("family", ["many weak", "product of three", "dry spells", "spread only"])
def test_max_inputs_binds_every_kind_of_move(family):
    X, y, _ = draw(family, 200)
    assert len(chosen(X, y, max_inputs=1)) <= 1


VALUES = st.sampled_from([0.0, 1.0, -1.0, 1e-20, 1e12]) | st.floats(-10, 10)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(arrays(float, st.tuples(st.integers(2, 60), st.integers(2, 6)), elements=VALUES))
def test_any_finite_table_gives_a_selection_without_numerical_trouble(table):
    with np.errstate(divide="raise", over="raise", invalid="raise"):
        swap = SwapSelector().fit(table[:, 1:], table[:, 0])
    assert len(set(swap.selected_)) == len(swap.selected_) == swap.support_.sum()
    assert np.isfinite(swap.steps_.r2.astype(float)).all()
