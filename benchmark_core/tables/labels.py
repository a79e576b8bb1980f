"""Telling the columns that label rows (dates, IDs, row names) from those that measure something."""

import re
from enum import Enum

import numpy as np
import pandas as pd

from benchmark_core.tables.dates import counted_dates
from benchmark_core.tables.numbers import Column
from benchmark_core.tables.reading import Reading, quoted
from benchmark_core.tables.spelling import DATE, is_gap, is_value, plain

_ID = re.compile(
    r"id|(row|sample|record|obs)[ _.]?(id|no|number|names?)?|index|unnamed: 0(\.\d)?|", re.IGNORECASE
)
_COUNTER = re.compile(r"x|x\.1|\.\.\.1|var1|v1|no\.?|nr\.?|t|step|day|year", re.IGNORECASE)
_DATE = re.compile(r"(date|datum|fecha|date[ _.]?time|time[ _.]?stamp)( ?[\[(].*)?", re.IGNORECASE)
_TIME = re.compile(r"time( ?[\[(].*)?", re.IGNORECASE)
_SAMPLE = 20


class Kind(Enum):
    EMPTY = "empty"
    NUMBERS = "numbers"
    DATES = "dates"
    TEXT = "text"


def kind_of(column: Column) -> Kind:
    """What most of the column holds. A stray cell is then a fault, and no reason to drop the column."""
    first = column.text[: 30 * _SAMPLE].split("\n")[:_SAMPLE]
    if len(first) == _SAMPLE and all(cell.lstrip("-").replace(".", "", 1).isdecimal() for cell in first):
        return Kind.NUMBERS
    distinct = list(dict.fromkeys(column.cells()))
    cells = [plain(cell) for cell in distinct[:: len(distinct) // _SAMPLE + 1] if not is_gap(cell)]
    if not cells:
        return Kind.EMPTY if all(map(is_gap, distinct)) else Kind.NUMBERS
    if 2 * sum(bool(DATE.fullmatch(cell)) for cell in cells) > len(cells):
        return Kind.DATES
    return Kind.NUMBERS if 2 * sum(map(is_value, cells)) >= len(cells) else Kind.TEXT


def text_labels(column: Column, first: bool) -> pd.Index | None:
    """The column's words, if they name the rows."""
    cells = [cell.strip() for cell in column.cells()]
    named = _ID.fullmatch(column.name) or _DATE.fullmatch(column.name) or _TIME.fullmatch(column.name)
    return pd.Index(cells) if named or (first and len(set(cells)) == len(cells)) else None


def number_labels(values: np.ndarray, column: Column, first: bool, reading: Reading) -> pd.Index | None:
    """The column's numbers, if its name and its values agree that they count or date the rows."""
    name = column.name
    if _DATE.fullmatch(name):
        return counted_dates(values, column, reading)
    if _TIME.fullmatch(name) and (values[1:] > values[:-1]).all():
        return counted_dates(values, column, reading) if values[0] >= 1e8 else pd.Index(values)
    if not (_ID.fullmatch(name) or _COUNTER.fullmatch(name)) or not (name or first):
        return None
    if not ((values % 1 == 0) & (np.abs(values) < 2**53)).all():
        return None
    if _COUNTER.fullmatch(name):
        counts = first and (np.diff(values) == 1).all() and (values[0] in (0, 1) or name.lower() == "year")
    else:
        counts = name.lower() == "id" or len(np.unique(values)) == len(values)
    return pd.Index(values.astype(np.int64)) if counts else None


def note_order(dates: pd.DatetimeIndex, column: Column, reading: Reading) -> None:
    """Say where the rows are no regular series, since lags count rows."""
    name = quoted(column.name)
    steps = np.asarray((dates[1:] - dates[:-1]).total_seconds())
    if dates.hasnans:
        reading.note(f"Some rows have no date in {name}", column.place_of(int(dates.isna().argmax())))
    elif (steps <= 0).any():
        place = column.place_of(int((steps <= 0).argmax()) + 1)
        reading.note(f"The dates in {name} repeat or go backwards; the rows keep the file's order", place)
    elif len(steps) and (jumps := steps > 1.5 * steps.min()).any():
        reading.note(f"The dates in {name} are unevenly spaced", column.place_of(int(jumps.argmax()) + 1))
