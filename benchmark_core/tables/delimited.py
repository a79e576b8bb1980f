"""The rows of a text file, whichever character parts its cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from benchmark_core.problems import InputError
from benchmark_core.tables.limits import MAX_CELL, MAX_COLUMNS, MAX_HEAD, MAX_LINE
from benchmark_core.tables.reading import Place, Reading, Row, Sheet

# From 0 to 1: how much some rows look like the table wanted.
type Fit = Callable[[Iterable[list[str]]], float]

SEPARATORS = "\t;,| "
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SAMPLE = 2 * MAX_LINE  # characters


def text_sheet(text: str, place: Place, reading: Reading, fit: Fit) -> Sheet:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet may save a million empty rows below the table.
    end = text.find("\n", len(text.rstrip("\n \t,;")))
    reading.spend("rows", text.count("\n", 0, end if end >= 0 else None), place)
    lines = (text[:end] if end >= 0 else text).split("\n")

    if declared := _DECLARED.fullmatch(lines[0]):
        lines[0] = ""
    if declared and declared[1] in SEPARATORS:
        separator = declared[1]
    else:
        separator = _best_separator(text[:_SAMPLE], lines, reading, fit)
    reading.spend("cells", text.count(separator, 0, end if end >= 0 else None) * (separator != " "), place)
    return Sheet(place, _rows(lines, separator, place, reading), separator, lines)


def _best_separator(start: str, lines: list[str], reading: Reading, fit: Fit) -> str:
    def sample(separator: str) -> Iterator[list[str]]:
        with suppress(InputError):  # the real reading reports it, if this separator wins
            rows = _rows(lines[: 3 * MAX_HEAD], separator, Place(), Reading(reading.limits))
            yield from islice((cells for _, cells in rows if any(cells)), MAX_HEAD)

    best, best_fit = ",", 0.0
    for separator in SEPARATORS:
        if best_fit < 1 and separator in start and (score := fit(sample(separator))) > best_fit:
            best, best_fit = separator, score
    return best


def _rows(lines: list[str], separator: str, place: Place, reading: Reading) -> Iterator[Row]:
    numbered = enumerate(lines, 1)

    def record(line: int, text: str) -> Iterator[str]:
        """A line, and the next ones for as long as the CSV reader finds a quotation mark open."""
        yield text + "\n"
        reading.note("A quoted cell runs over several lines, which were read as one row", place.at(line))
        length = len(text)
        for _, more in numbered:
            if (length := length + len(more) + 1) > MAX_LINE:
                break
            yield more + "\n"
        reading.refuse("A quotation mark opens here and is never closed.", place.at(line))

    for line, text in numbered:
        if len(text) > MAX_LINE:
            reading.refuse(f"The line is over the limit of {MAX_LINE:,} characters.", place.at(line))
        if '"' not in text or text.startswith("# "):
            cells = text.split(None if separator == " " else separator)
            if len(text) > MAX_CELL or len(cells) > MAX_COLUMNS:
                check_size(cells, place.at(line), reading)
        else:
            text = text.replace("\t", " ").strip() if separator == " " else text
            try:
                cells = next(csv.reader(record(line, text), delimiter=separator, skipinitialspace=True))
            except csv.Error:
                fault = f"a cell is over the limit of {MAX_CELL:,} characters"
                reading.refuse(f"A quotation mark is never closed, or {fault}.", place.at(line))
            check_size(cells, place.at(line), reading)
        if separator == " ":  # padding makes these impossible to count beforehand
            reading.spend("cells", len(cells), place)
        yield line, cells


def check_size(cells: list[str], place: Place, reading: Reading) -> None:
    if any(cells[MAX_COLUMNS:]):
        reading.refuse(f"The row is over the limit of {MAX_COLUMNS:,} columns.", place)
    del cells[MAX_COLUMNS:]
    if max(map(len, cells), default=0) > MAX_CELL:
        reading.refuse(f"A cell is over the limit of {MAX_CELL:,} characters.", place)
