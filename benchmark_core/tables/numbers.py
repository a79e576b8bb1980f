"""A column of cells as numbers, with its decimal mark decided by evidence and never guessed."""

import math
import re
from array import array
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self

from benchmark_core.tables.reading import Place, Reading, quoted
from benchmark_core.tables.spelling import GAPS, NUMBER, TRUTHS, plain

_OTHER = {".": ",", ",": "."}
# A mark proves itself decimal unless 1 to 3 digits stand before it and exactly 3 after it.
_PROOF = {
    mark: re.compile(
        rf"\{mark}(?:(?<!\d\{mark})|(?<=\b0\{mark})|(?<=\d{{4}}\{mark})|(?<=[ '\{other}]\d{{3}}\{mark})"
        rf"|(?=\d\d?(?![\d.,])|\d{{4}}|\d+[eE][-+\d]))(?=\d)"
    )
    for mark, other in _OTHER.items()
}
_GROUPED = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:\{other}\d\d)*(?:[ '\{other}]\d{{3}})+)(?:\{mark}\d*)?")
    for mark, other in _OTHER.items()
}
_TO_PYTHON = {mark: str.maketrans(mark + "dD", ".ee", other + " '") for mark, other in _OTHER.items()}
_SHOWN = 3  # faulty cells of one column


@dataclass(frozen=True)
class Column:
    """The cells are kept as one string, a line each: small in memory, and searched at the speed of C."""

    name: str
    text: str
    lines: Sequence[int]
    place: Place
    parsed: Any = None  # an array of all its numbers, where `text` holds only the first cells

    @classmethod
    def of(cls, name: str, cells: Sequence[str], lines: Sequence[int], place: Place) -> Self:
        return cls(name, joined(cells), lines, place)

    def cells(self) -> list[str]:
        return self.text.split("\n") if self.lines else []

    def place_of(self, row: int) -> Place:
        return self.place.at(self.lines[row])


def joined(cells: Sequence[str]) -> str:
    text = "\n".join(cells)
    return text if text.count("\n") < len(cells) else "\n".join(cell.replace("\n", " ") for cell in cells)


def decimal_marks(columns: Sequence[Column], separator: str | None) -> set[str]:
    """The marks that the table shows to be decimal. They settle a column that cannot show it itself."""
    marks = {mark for mark in _OTHER if any(_proves(column.text, mark) for column in columns)}
    commas = any("," in column.text for column in columns)
    if separator is None and commas:  # the points in a workbook or JSON are ours, not the user's
        return marks - {"."}
    if marks:
        return marks
    if separator == ";":  # spreadsheets choose the semicolon because the comma is their decimal mark
        return {","} if commas else set()
    return set() if commas else {"."}


def _proves(text: str, mark: str) -> bool:
    return mark in text and bool(_PROOF[mark].search(text))


def read_numbers(
    column: Column, table_marks: set[str], reading: Reading, units: Container[str] | None = None
) -> Sequence[float]:
    """The column's finite numbers, with NaN for a gap. `units` are those allowed: by default, any one."""
    text = column.text
    marks = {mark for mark in _OTHER if _proves(text, mark)} or table_marks
    mark = next(iter(marks)) if len(marks) == 1 else None
    if mark == "," and "," in text:
        reading.note("Read the commas in a column as decimal marks", column.place, quoted(column.name))

    if column.parsed is not None:
        return column.parsed
    speller = _Speller(column, mark, reading, units)
    if any(character in text for character in "_" + (_OTHER[mark] if mark else ".,")):  # float() takes 1_000
        return speller.read(repeat("", len(column.lines)))
    cells = (text.replace(",", ".") if mark == "," else text).split("\n") if column.lines else []
    with suppress(ValueError):
        numbers = array("d", list(map(float, cells)))
        if math.isfinite(sum(numbers)):
            return numbers
    return speller.read(cells)


class _Speller:
    """Reads a column that is not all ordinary numbers, a cell at a time."""

    def __init__(
        self, column: Column, mark: str | None, reading: Reading, units: Container[str] | None
    ) -> None:
        self.column, self.mark, self.reading, self.units = column, mark, reading, units
        self.unit = ""
        self.faults = 0

    def read(self, shortcuts: Iterable[str]) -> Sequence[float]:
        """`shortcuts` holds, for each cell, text that is its value if `float` takes it."""
        numbers = array("d")
        for row, (cell, shortcut) in enumerate(zip(self.column.cells(), shortcuts, strict=True)):
            try:
                number = float(shortcut or "nan")
            except ValueError:
                number = math.nan
            try:
                numbers.append(number if math.isfinite(number) else self._number(plain(cell), row))
            except ValueError as fault:
                numbers.append(math.nan)
                self.faults += 1
                if self.faults <= _SHOWN:
                    message = f"{quoted(cell.strip())} in the column {quoted(self.column.name)} {fault}"
                    self.reading.problem(message, self.column.place_of(row))
        if self.faults > _SHOWN:
            more = f"The column {quoted(self.column.name)} has {self.faults - _SHOWN:,} more faulty cells."
            self.reading.problem(more, self.column.place)
        return numbers

    def _number(self, text: str, row: int) -> float:
        word = text.casefold()
        if word in GAPS:
            if word not in ("", "na", "nan"):
                self._note(f"Read {quoted(word.upper())} as a missing value", text, row)
            return math.nan
        if word in TRUTHS and self.units is None:
            self._note("Read true as 1 and false as 0", text, row)
            return float(TRUTHS[word])
        if not (parts := NUMBER.fullmatch(text)):
            raise ValueError("is not a finite number." if "inf" in word else "is not a number.")

        mark = self.mark or self._own_mark(parts["digits"])
        if not self.mark and mark == "," and "," in parts["digits"]:
            self._note("Read commas as decimal marks", text, row)
        if not _GROUPED[mark].fullmatch(parts["digits"]):
            raise ValueError(f"is not a number with the decimal mark “{mark}”, which the other cells use.")
        if any(separator in parts["digits"] for separator in _OTHER[mark] + " '"):
            self._note("Removed thousands separators", text, row)
        number = float((parts["digits"] + (parts["exponent"] or "")).translate(_TO_PYTHON[mark]))
        if math.isinf(number):
            raise ValueError("is not a finite number.")
        if unit := parts["unit"] or parts["currency"]:
            self._drop_unit(unit.strip(), text, row)
        if parts["open"] or parts["minus"]:
            self._note("Read a number in brackets, or with a minus after it, as negative", text, row)
        return -number if parts["open"] or parts["minus"] or parts["sign"] == "-" else number

    def _own_mark(self, digits: str) -> str:
        """The mark of one cell, in a column that shows none or both."""
        if proven := [mark for mark in _OTHER if _proves(digits, mark) or digits.count(_OTHER[mark]) > 1]:
            return proven[0]
        if "," in digits or "." in digits:
            whole, decimal = re.sub("[.,]", "", digits), digits.replace(",", ".")
            raise ValueError(
                f"is ambiguous: it could be {whole} or a decimal. Write {whole} or {decimal}0, "
                "without thousands separators."
            )
        return "."

    def _drop_unit(self, unit: str, text: str, row: int) -> None:
        if self.units is not None and unit not in self.units:
            raise ValueError("is not a plain number.")
        if self.units is None and unit != (self.unit or unit):
            raise ValueError(f"has another unit than the {quoted(self.unit)} above it.")
        self.unit = unit
        self._note("Dropped the unit after a number", text, row)

    def _note(self, message: str, text: str, row: int) -> None:
        self.reading.note(message, self.column.place_of(row), quoted(text))
