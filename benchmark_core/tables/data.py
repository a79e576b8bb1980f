"""A user's own table of numbers, for `ivs select` and for shared datasets."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from benchmark_core.tables.columns import read_columns
from benchmark_core.tables.dates import read_dates
from benchmark_core.tables.labels import Kind, kind_of, number_labels, text_labels
from benchmark_core.tables.layout import data_fit
from benchmark_core.tables.limits import DATA
from benchmark_core.tables.numbers import Column, decimal_marks, read_numbers
from benchmark_core.tables.reading import Place, Reading, listed, printable, quoted
from benchmark_core.tables.sheets import read_sheets
from benchmark_core.tables.spelling import TIME

_USUAL_GAP_CODES = (-99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999)
_NO_TABLE = "Found no table of numbers: a row of names, and rows of values below it."


@dataclass(frozen=True)
class DataTable:
    frame: pd.DataFrame  # finite floats, with NaN for gaps, in the file's order
    index: pd.Index | None  # the date or ID column under its own name: a DatetimeIndex for dates
    notes: list[str]
    place: Place
    lines: Sequence[int]  # where each row stood
    text_columns: list[str]  # left out, since they hold words


def read_data_table(content: bytes, filename: str, gap_codes: Collection[float] = ()) -> DataTable:
    """Read the one table of a file in any format, or raise an `InputError` that lists its problems.

    `gap_codes` are numbers, such as -9999, that stand for missing values.
    """
    reading = Reading(DATA)
    tables = read_tables(content, filename, reading)
    table = next(tables)
    if other := next(tables, None):
        both = listed([str(table.place), str(other.place)])
        reading.problem(f"There is more than one table: {both}. Save the one to use as a file of its own.")
    reading.check()
    frame = table.frame
    for code in gap_codes:
        coded = frame == code
        reading.note(f"Read {code:g} as a missing value in {coded.to_numpy().sum():,} cells")
        frame = frame.mask(coded)
    note_gap_codes(frame, table.place, reading)
    return replace(table, frame=frame, notes=reading.notes)


def note_gap_codes(frame: pd.DataFrame, place: Place, reading: Reading) -> None:
    for name, lowest in frame.min().items():
        if lowest in _USUAL_GAP_CODES:
            message = f"Kept {lowest:g} as a number, although it often marks a missing value"
            reading.note(message, place, quoted(str(name)))


def read_tables(content: bytes, filename: str, reading: Reading) -> Iterator[DataTable]:
    """Every table of an upload, at least one. Their notes and problems gather in `reading`."""
    found = False
    for sheet in read_sheets(content, filename, reading, data_fit):
        table = _table(read_columns(sheet, reading), sheet.separator, reading)
        if table is not None:
            found = True
            yield table
        elif str(sheet.place).lower().endswith((".csv", ".tsv")):
            reading.problem(_NO_TABLE, sheet.place)  # skipping it would renumber the replicates after it
        else:
            reading.note("Skipped a sheet or file with no table of numbers", sheet.place)
    if not found:
        reading.check()
        reading.refuse(_NO_TABLE)


def _table(columns: list[Column], separator: str | None, reading: Reading) -> DataTable | None:
    kinds = list(map(kind_of, columns))
    if Kind.NUMBERS not in kinds:
        return None
    marks = decimal_marks(
        [c for c, kind in zip(columns, kinds, strict=True) if kind is Kind.NUMBERS], separator
    )
    numbers: dict[str, np.ndarray] = {}
    labels: list[tuple[Column, pd.Index]] = []
    words: list[str] = []
    clocks: set[int] = set()
    for at, (column, kind) in enumerate(zip(columns, kinds, strict=True)):
        first = at == len(labels)
        label = None
        if at in clocks:
            continue
        if kind is Kind.EMPTY:
            reading.note("Left out an empty column", column.place, quoted(column.name or f"column {at + 1}"))
        elif kind is Kind.DATES:
            if timed := _with_times(column, columns[at + 1 : at + 2]):
                clocks.add(at + 1)
            label = read_dates(timed or column, reading)
        elif kind is Kind.TEXT:
            if (label := text_labels(column, first)) is None:
                words.append(column.name or f"column {at + 1}")
        else:
            values = np.asarray(read_numbers(column, marks, reading))
            if (label := number_labels(values, column, first, reading)) is None:
                numbers[_name(column, at, columns, reading)] = values
        if label is not None:
            labels.append((column, label))

    if not numbers:
        return None
    place, lines = columns[0].place, columns[0].lines
    if words:
        reading.note("Left out columns of text", place, listed(words))
    return DataTable(pd.DataFrame(numbers), _index(labels, reading), [], place, lines, words)


def _with_times(dates: Column, following: list[Column]) -> Column | None:
    """The dates joined to the next column, if that holds their times of day."""
    if not following or ":" in dates.text or not all(TIME.fullmatch(t.strip()) for t in following[0].cells()):
        return None
    pairs = zip(dates.cells(), following[0].cells(), strict=True)
    return replace(dates, text="\n".join(f"{day.strip()} {time.strip()}" for day, time in pairs))


def _name(column: Column, at: int, columns: list[Column], reading: Reading) -> str:
    if column.name:
        return column.name
    name = f"V{at + 1}"
    if any(name == other.name for other in columns):
        reading.problem(f"Column {at + 1} has no name.", column.place)
    reading.note("Named a column that had no name", column.place, name)
    return name


def _index(labels: list[tuple[Column, pd.Index]], reading: Reading) -> pd.Index | None:
    """The most telling of the columns that label rows: dates, or else one that has a name."""
    if not labels:
        return None
    for column, _ in labels:
        subject = f"The column {quoted(column.name)}" if column.name else "The column without a name"
        reading.note(f"{subject} labels the rows, and is not an input", column.place)
    column, index = max(labels, key=lambda pair: (isinstance(pair[1], pd.DatetimeIndex), bool(pair[0].name)))
    if pd.api.types.is_string_dtype(index):
        index = index.map(printable)
    return index.rename(column.name or None)
