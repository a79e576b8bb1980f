"""`ivs select` on a river that follows the rain of two steps before."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark_core.cli.select.timeline import timeline

SELECT = ("select", "river.csv", "--target", "flow", "--algorithm", "pcis")


def river(frequency="D", rows=120):
    rain, wind, noise = np.random.default_rng(1).normal(size=(3, rows + 2)).round(3)
    dates = pd.date_range("2001-01-01", periods=rows, freq=frequency)
    flow = (rain[:-2] + 0.05 * noise[2:]).round(3)
    return pd.DataFrame({"date": dates, "rain": rain[2:], "wind": wind[2:], "flow": flow})


@pytest.fixture
def select(ivs):
    def call(table, *words, code=0):
        table.to_csv("river.csv", index=False)
        return ivs(*SELECT, *words, "--json", code=code).json

    return call


def told(result):
    return " ".join(result["notes"])


def test_it_finds_the_lag_and_prints_the_steps(ivs):
    river().to_csv("river.csv", index=False)
    ended = ivs("select", "river.csv", "--target", "FLOW", "--lags", "rain:1-3")
    assert "Selected for flow: rain.t-2" in ended.out
    assert "117 rows and 5 candidates" in ended.out
    assert "A lag of 1 is 1 day" in ended.err


def test_by_default_it_sees_that_rain_drives_a_real_river(ivs):
    record = files("benchmark_core.datasets.camels") / "rainfall_runoff_07068000.csv"
    selected = ivs("select", str(record), "--target", "flow_cfs", "--lags", "1-2", "--json").json["selected"]
    assert {"flow_cfs.t-1", "rain_mm", "rain_mm.t-1"} <= set(selected)


@pytest.mark.parametrize(
    ("frequency", "step"),
    [("D", "1 day"), ("15min", "15 minutes"), ("ME", "1 month"), ("QS", "3 months"), ("YS", "12 months")],
)
def test_shuffled_and_absent_rows_equal_blank_ones(select, frequency, step):
    blanked, absent = river(frequency), [5, 6, 40, 90]
    shuffled = blanked.drop(absent).sample(frac=1, random_state=0)
    blanked.loc[absent, ["rain", "wind", "flow"]] = np.nan
    expected, result = select(blanked, "--lags", "1-2"), select(shuffled, "--lags", "1-2")
    assert result["steps"] == expected["steps"]
    assert (result["selected"][0], result["rows"]) == ("rain.t-2", 120 - 2 - 4 - 6)
    for note in ("Sorted the rows", f"A lag of 1 is {step},", "No row falls on 4 steps"):
        assert note in told(result)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sets(st.integers(2, 40), max_size=12), st.integers(1, 9), st.randoms())
def test_a_lag_is_the_value_of_that_earlier_day(absent, lag, random):
    days = [day for day in range(60) if day not in absent]
    random.shuffle(days)
    line = timeline(pd.Series(pd.to_datetime(days, unit="D")), len(days), consecutive=False)
    expected = [day - lag if day - lag in days else np.nan for day in sorted(days)]
    np.testing.assert_array_equal(line.lagged(pd.Series(days), lag), expected)


def test_an_id_orders_rows_and_is_no_candidate(select):
    table = river().assign(date=range(1, 121)).rename(columns={"date": "ID"}).drop(30)[::-1]
    result = select(table, "--lags", "rain:2", "--exclude", "rain")
    assert (result["candidates"], result["rows"]) == (["wind", "rain.t-2"], 116)
    assert result["steps"][0]["r2"] > 0.99


def test_any_column_can_order_the_rows(select):
    table = river().drop(columns="date").assign(age=np.arange(120) / 12 + 1990).round(3)[::-1]
    assert select(table, "--lags", "1-2", "--time", "age")["selected"][0] == "rain.t-2"


@pytest.mark.parametrize("parts", [{"Year": "%Y", "Mnth": "%m", "Day": "%d"}, {"yr": "%Y", "DOY": "%j"}])
def test_a_date_in_several_columns_is_a_date(select, parts):
    table = river(rows=400).drop([7, 364])[::-1]
    split = pd.DataFrame({name: table["date"].dt.strftime(code) for name, code in parts.items()})
    result = select(split.join(table.drop(columns="date")), "--lags", "1-2")
    assert result["steps"] == select(table, "--lags", "1-2")["steps"]


def test_an_absent_year_is_a_gap(select):
    table = river().assign(date=range(1901, 2021)).rename(columns={"date": "year"}).drop(50)
    result = select(table, "--lags", "rain:2")
    assert (result["candidates"], result["rows"]) == (["rain", "wind", "rain.t-2"], 116)


def test_without_dates_lags_count_rows(select):
    result = select(river().drop(columns="date"), "--lags", "rain:2")
    assert (result["selected"][0], result["rows"]) == ("rain.t-2", 118)
    assert "file's order" in told(result)


def test_daily_readings_may_be_taken_at_any_hour(select):
    table = river()
    table["date"] += pd.to_timedelta(np.random.default_rng(0).integers(6, 18, 120), unit="h")
    assert select(table, "--lags", "rain:2")["rows"] == 118


@pytest.mark.parametrize(
    ("date", "cause"),
    [("2001-01-10", "2001-01-10 has more than one row"), ("2001-01-10 12:00", "usual step")],
)
def test_unclear_dates_stop_lags_only(select, date, cause):
    table = river()
    table.loc[10, "date"] = pd.Timestamp(date)
    assert cause in select(table, "--lags", "1-2", code=1)["detail"]
    assert select(table, "--lags", "1-2", "--consecutive")["rows"] == 118
    assert select(table)["rows"] == 120


def test_it_says_what_it_did_about_gaps(select):
    table = river().assign(snow=np.nan, gauge=7.0)
    table.loc[:9, "snow"] = np.arange(10.0)
    table.loc[[3, 4], "flow"] = np.nan
    table.loc[8, "wind"] = np.nan
    table.loc[9, "rain"] = -999
    result = select(table)
    assert (result["rows"], result["candidates"]) == (117, ["rain", "wind"])
    for note in ("2 rows with no flow", "most rows: snow", "gap in wind (1)", "Kept -999", "gauge"):
        assert note in told(result)
    assert select(table, "--missing", "-999")["rows"] == 116


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--target", "flwo"], "Did you mean flow?"),
        (["--lags", "snow:1"], "named 'snow'"),
        (["--lags", "3-1"], "rising ranges"),
        (["--lags", "0-3"], "start at 1"),
        (["--lags", "1-999999"], "too large"),
        (["--target", "date"], "named 'date'"),
        (["--exclude", "rain,wind"], "no candidate"),
        (["--plot", "river.csv"], ".html"),
    ],
)
def test_a_mistake_is_explained(select, words, message):
    assert message in select(river(), *words, code=1)["detail"]


def test_too_few_rows_are_refused_with_the_reason(select):
    detail = select(river(rows=12), "--lags", "1-3", code=1)["detail"]
    assert "Left out the first 3 rows" in detail
    assert "Only 9 rows" in detail


def test_the_plot_is_one_file_in_which_names_stay_text(ivs):
    name = "</script><b>[red]rain"
    river().rename(columns={"rain": name}).to_csv("river.csv", index=False)
    assert f"{name}.t-2" in ivs(*SELECT, "--lags", "2", "--plot", "inputs.html").out
    page = Path("inputs.html").read_text(encoding="utf-8")
    assert "&lt;/script&gt;&lt;b&gt;[red]rain.t-2" in page
    assert name not in page
    assert "\\u003cb\\u003e[red]" not in page
    assert "<script src" not in page
