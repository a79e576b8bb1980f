"""Finding a results table's header, and which column is which."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from benchmark_core.tables.limits import MAX_HEAD
from benchmark_core.tables.reading import Place, Reading, Row, Sheet, listed, quoted

EXPECTED = (
    "The header needs the columns dataset, replicate and selected (or input, with a row for each input)."
)

_SYNONYMS = {
    "dataset": ("datasets", "datasetname"),
    "replicate": ("replicates", "rep", "replication", "replicatenumber", "replicateno", "replicateid"),
    "selected": ("selection", "selectedinputs", "inputs", "selectedfeatures", "selectedvariables"),
    "input": ("selectedinput", "inputname"),
    "seconds": ("secs", "secondss", "timeseconds", "elapsedseconds", "runtimeseconds"),
}
_ROLES = {word: role for role, words in _SYNONYMS.items() for word in (role, *words)}
_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Header:
    cells: list[str]
    dataset: int
    replicate: int
    names: int
    seconds: int | None
    long: bool


def _word(cell: str) -> str:
    return _NOT_LETTERS.sub("", cell[:60]).casefold()


def _needed(cells: list[str]) -> set[str]:
    """Which of the three columns that a table needs this row names."""
    roles = {_ROLES.get(_word(cell), "") for cell in set(cells) if len(cell) > 2}
    return {"selected" if role == "input" else role for role in roles} - {"", "seconds"}


def header_fit(rows: Iterable[list[str]]) -> float:
    most = 0
    for cells in rows:
        if len(cells) > 1 and (most := max(most, len(_needed(cells)))) == 3:
            break
    return most / 3


def find_header(sheet: Sheet, reading: Reading) -> Header | None:
    """Read up to the header. Without one, the sheet is not results; with part of one, it is faulty."""
    above: list[Row] = []
    for line, cells in islice(sheet.rows, MAX_HEAD):
        if len(_needed(cells)) == 3:
            header = _header(cells, sheet.place.at(line), reading)
            _skip_titles(above, header, sheet.place, reading)
            return header
        above.append((line, cells))

    line, cells = max(above, key=lambda row: len(_needed(row[1])), default=(0, []))
    if len(found := _needed(cells)) == 2:
        (missing,) = {"dataset", "replicate", "selected"} - found
        has = listed(filter(None, cells))
        reading.problem(f"There is no {missing} column among {has}. {EXPECTED}", sheet.place.at(line))
    return None


def _skip_titles(above: list[Row], header: Header, place: Place, reading: Reading) -> None:
    for line, cells in above:
        filled = sum(map(bool, cells))
        if filled > 2 and header.replicate < len(cells) and cells[header.replicate].strip().isdecimal():
            reading.problem("This row of results stands above the header. Move it below.", place.at(line))
        else:
            reading.note("Skipped a row above the header", place.at(line), quoted(" ".join(cells).strip()))


def _header(cells: list[str], place: Place, reading: Reading) -> Header:
    cells = [cell.strip() for cell in cells]
    while not cells[-1]:
        cells.pop()
    words = list(map(_word, cells))

    columns: dict[str, int] = {}
    for role, synonyms in _SYNONYMS.items():
        exact = [at for at, word in enumerate(words) if word == role]
        if role in ("selected", "input") and not exact and {"selected", "input"} & set(words):
            continue
        if found := exact or [at for at, word in enumerate(words) if word in synonyms]:
            columns[role] = found[0]
            if len(found) > 1:
                reading.refuse(f"There is more than one {role} column. Keep one.", place)
            if not exact:
                reading.note(f"Read the column {quoted(cells[found[0]])} as {role}", place)
    if "selected" in columns and "input" in columns:
        reading.refuse("There is both a selected and an input column. Keep the one with the names.", place)

    if unused := [cell or "(no name)" for at, cell in enumerate(cells) if at not in columns.values()]:
        reading.note("Ignored extra columns", place, listed(unused))
    long = "input" in columns
    names = columns["input" if long else "selected"]
    return Header(cells, columns["dataset"], columns["replicate"], names, columns.get("seconds"), long)
