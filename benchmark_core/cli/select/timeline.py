"""When each row of a table falls, so that a lag means a span of time and not a number of rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from benchmark_core.cli.output import count
from benchmark_core.problems import InputError

UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
JITTER = 0.02  # of a step: decimal years are rounded, and loggers drift
WAY_OUT = "Fix the file, or pass --consecutive to take each row as one step after the one before."


@dataclass(frozen=True)
class Timeline:
    ticks: pd.Series  # by row, in time order: the number of steps since the first
    notes: list[str]

    def lagged(self, column: pd.Series, lag: int) -> NDArray[np.float64]:
        """The column's value `lag` steps before each row; NaN where no row falls then."""
        ticks = self.ticks.to_numpy()
        earlier = np.searchsorted(ticks, ticks - lag)
        return np.where(ticks[earlier] == ticks - lag, column.to_numpy()[self.ticks.index[earlier]], np.nan)


def timeline(times: pd.Series | None, n_rows: int, consecutive: bool) -> Timeline:
    """Order rows 0 to n_rows - 1 by their dates or numbers, or else as they stand."""
    dated = times is not None and pd.api.types.is_datetime64_any_dtype(times)
    if times is None or not (dated or (pd.api.types.is_numeric_dtype(times) and not consecutive)):
        return Timeline(pd.Series(range(n_rows)), ["Lags count rows, in the file's order."])

    name, notes = times.name, []
    if undated := int(times.isna().sum()):
        notes.append(f"Left out {count(undated, 'row')} with no {name}.")
    times = times.dropna()
    if not times.is_monotonic_increasing:
        notes.append(f"Sorted the rows by {name}.")
        times = times.sort_values(kind="stable")
    if consecutive or len(times) < 2:
        return Timeline(pd.Series(range(len(times)), times.index), [*notes, "Lags count rows."])
    if (repeats := times[times.duplicated()]).size:
        raise InputError(
            f"{name} {_text(repeats.iloc[0])} has more than one row, so lags are unclear. {WAY_OUT}"
        )

    steps, step = _steps(times, _clocks(times) if dated else [(times.to_numpy(float), "")])
    notes.append(f"A lag of 1 is {step}, going by {name}.")
    if absent := int(steps.sum()) - len(steps):
        first = _text(times.iloc[np.argmax(steps > 1)])
        notes.append(f"No row falls on {count(absent, 'step')}, first after {first}. These count as gaps.")
    return Timeline(pd.Series(np.r_[0, steps.cumsum()], times.index), notes)


def _clocks(dates: pd.Series) -> list[tuple[NDArray, str]]:
    """The dates as numbers, in each unit that their spacing may be regular in."""
    seconds = (dates - dates.iloc[0]).dt.total_seconds().to_numpy()
    clocks = [(seconds, "second")]
    months, days = dates.dt.year * 12 + dates.dt.month, dates.dt.normalize()
    if months.is_unique and np.ptp(dates.dt.day) <= 3:  # the ends of months fall on the 28th to the 31st
        clocks.insert(0, (months.to_numpy(), "month"))
    if days.is_unique:  # daily readings, not all taken at the same hour
        clocks.append(((days - days.iloc[0]).dt.round("D").dt.days.to_numpy(), "day"))
    return clocks


def _steps(times: pd.Series, clocks: list[tuple[NDArray, str]]) -> tuple[NDArray[np.int64], str]:
    """How many steps each row comes after the one before, and the step in words."""
    for values, unit in clocks:
        spans = np.diff(values)
        lengths, counts = np.unique(spans, return_counts=True)
        usual = lengths[counts.argmax()]
        steps = np.maximum(np.rint(spans / usual), 1)
        if not (uneven := np.abs(spans / usual - steps) > JITTER).any():
            return steps.astype(np.int64), _in_words(usual, unit)
    before, after = map(_text, times.iloc[uneven.argmax() :].head(2))
    raise InputError(
        f"The usual step of {times.name} is {_in_words(usual, unit)}, but {after} follows {before}, "
        f"so lags are unclear. {WAY_OUT}"
    )


def _in_words(length: float, unit: str) -> str:
    """
    >>> _in_words(5400, "second"), _in_words(12, "month"), _in_words(0.5, "")
    ('90 minutes', '12 months', '0.5')
    """
    if unit == "second":
        unit = next((name for name, size in UNITS.items() if length % size == 0), unit)
        length /= UNITS[unit]
    return f"{length:g} {unit}{'s' if unit and length != 1 else ''}".strip()


def _text(time: object) -> str:
    return str(time).removesuffix(" 00:00:00").removesuffix(".0")
