"""The quick way through a long text table in which nothing needs a second look: pandas' parser."""

import io
from array import array
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from benchmark_core.tables.labels import Kind, kind_of
from benchmark_core.tables.limits import MAX_CELL
from benchmark_core.tables.numbers import Column, decimal_marks, joined
from benchmark_core.tables.reading import Reading, Sheet
from benchmark_core.tables.spelling import TRUTHS, aside


def read_regular(
    top: list[Column], header: list[str] | None, sheet: Sheet, reading: Reading
) -> list[Column] | None:
    """The whole of the columns that begin as `top`, or None if any row needs the careful reader."""
    first, separator = top[0].lines[0], sheet.separator or ""
    lines = sheet.text[first - 1 :]
    numeric = {at: column for at, column in enumerate(top) if kind_of(column) is Kind.NUMBERS}
    marks = decimal_marks(list(numeric.values()), separator)
    if len(marks) != 1 or not numeric or max(map(len, lines)) > MAX_CELL:
        return None
    if header and separator.join(header) in lines:
        return None
    if any(column.text[:5].casefold().startswith(tuple(TRUTHS)) for column in numeric.values()):
        return None  # pandas would turn these into numbers without a note

    body, (mark,) = "\n".join(lines).encode(), marks
    if separator == " ":
        if len(top) * len(lines) > reading.left("cells"):
            return None
    elif body.count(separator.encode()) != len(lines) * (len(top) - 1):
        return None
    frame = _parsed(body, separator, mark, {at: float if at in numeric else object for at in range(len(top))})
    if frame is None or frame.shape != (len(lines), len(top)):
        return None

    values = {at: frame[at].to_numpy() for at in numeric}
    words = {at: frame[at].fillna("").tolist() for at in range(len(top)) if at not in numeric}
    if not _only_data(values, words, separator):
        return None
    texts = {at: joined(cells) for at, cells in words.items()}
    if mark == "," and body.count(b".") != sum(text.count(".") for text in texts.values()):
        return None
    if separator == " ":  # other text was counted when it was opened
        reading.spend("cells", len(top) * (len(lines) - len(top[0].lines)), sheet.place)
    numbers = array("l", range(first, first + len(lines)))
    return [
        replace(column, text=texts.get(at, column.text), lines=numbers, parsed=values.get(at))
        for at, column in enumerate(top)
    ]


def _parsed(body: bytes, separator: str, mark: str, types: dict[int, type]) -> pd.DataFrame | None:
    gaps: dict[Any, list[str]] = {at: ["", "NA", "NaN", "nan"] for at in types if types[at] is float}
    try:
        return pd.read_csv(
            io.BytesIO(body),
            sep=r"\s+" if separator == " " else separator,
            decimal=mark,
            header=None,
            dtype=types,
            na_values=gaps,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError:
        return None


def _only_data(values: dict[int, np.ndarray], words: dict[int, list[str]], separator: str) -> bool:
    """Whether every row is one that the careful reader would take as it stands."""
    blank = np.ones(len(next(iter(values.values()))), bool)
    for column in values.values():
        gaps = np.isnan(column)
        if np.isinf(column).any() or (separator == " " and gaps.any()):  # there, a gap may be a short row
            return False
        blank &= gaps
    if not all(0 in words and words[0][row][-1:].isdigit() for row in np.flatnonzero(blank)):
        return False
    return not any(aside([cell]) for cells in words.values() for cell in set(cells) if not cell[:1].isdigit())
