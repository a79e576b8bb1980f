"""Telling the columns that label rows (dates, IDs, row names) from those that measure something."""

import re
from enum import Enum

import numpy as np
import pandas as pd

from benchmark_core.tables.dates import counted_dates
from benchmark_core.tables.numbers import Column
from benchmark_core.tables.reading import Reading
from benchmark_core.tables.spelling import DATE, GAPS, is_value, plain

_ROW_NAMES = re.compile(r"id|unnamed: 0(\.\d)?|", re.IGNORECASE)
_ID = re.compile(r"row|(row|sample|record|obs)[ _.]?(id|no|number|names?)", re.IGNORECASE)
# These may as well be measurements, so they are labels only where they count the rows.
_COUNTER = re.compile(r"x|\.\.\.1|var1|v1|n[or]\.?|t|step|day|year|index|sample|record|obs", re.IGNORECASE)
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
    if column.parsed is not None:
        return Kind.NUMBERS
    cells = _filled(column.text[: 40 * _SAMPLE].split("\n")[:-1][:_SAMPLE])
    if 2 * len(cells) < _SAMPLE or not all(map(is_value, cells)):
        cells = _filled(column.cells())
        cells = cells[:: len(cells) // _SAMPLE + 1]
    if not cells:
        return Kind.EMPTY
    if 2 * sum(bool(DATE.fullmatch(plain(cell))) for cell in cells) > len(cells):
        return Kind.DATES
    return Kind.NUMBERS if 2 * sum(map(is_value, cells)) >= len(cells) else Kind.TEXT


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip().casefold() not in GAPS]


def text_labels(column: Column, first: bool) -> pd.Index | None:
    """The column's words, if they name the rows."""
    cells = [cell.strip() for cell in column.cells()]
    named = any(pattern.fullmatch(column.name) for pattern in (_ROW_NAMES, _ID, _DATE, _TIME))
    return pd.Index(cells) if named or (first and len(set(cells)) == len(cells)) else None


def number_labels(values: np.ndarray, column: Column, first: bool, reading: Reading) -> pd.Index | None:
    """The column's numbers, if its name and its values agree that they count or date the rows."""
    name = column.name
    if _DATE.fullmatch(name):
        return counted_dates(values, column, reading)
    if _TIME.fullmatch(name) and (values[1:] > values[:-1]).all():
        return counted_dates(values, column, reading) if values[0] >= 1e8 else pd.Index(values)
    if _ROW_NAMES.fullmatch(name):
        counts = first or bool(name)
    elif _ID.fullmatch(name):
        counts = len(np.unique(values)) == len(values)
    elif first and _COUNTER.fullmatch(name):
        counts = bool((values[1:] == values[:-1] + 1).all()) and (
            values[0] in (0, 1) or name.lower() == "year"
        )
    else:
        return None
    whole = counts and ((values % 1 == 0) & (np.abs(values) < 2**63)).all()
    return pd.Index(values.astype(np.int64)) if whole else None
