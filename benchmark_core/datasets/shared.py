"""A dataset that a user uploads: a table for each replicate, checked so that it can be benchmarked."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from benchmark_core.datasets.info import PROPERTIES, DatasetInfo
from benchmark_core.tables.data import DataTable, note_gap_codes, read_tables
from benchmark_core.tables.limits import DATA, MAX_NAME, MAX_REPLICATES, MIN_ROWS
from benchmark_core.tables.names import Names, fold, split_names
from benchmark_core.tables.reading import Reading, listed, printable, quoted
from benchmark_core.tables.spelling import TRUTHS, is_gap

_NAME_RULES = (
    (re.compile(r"[\s,;|]"), "holds a space, comma, semicolon or bar, which part names in results. Use _"),
    (re.compile(r"['\"‘’“”`\\]"), "holds a quotation mark, a backslash or a control character"),
    (
        re.compile(r"^\W"),
        "does not start with a letter, a digit or _, so a spreadsheet may take it for a formula",
    ),
    (
        re.compile(r"^[\d.:/-]+([eE][-+]?\d+|L)?$"),
        "would be taken for a column number or a date. Put a letter first",
    ),
    (re.compile(rf"^.{{{MAX_NAME + 1}}}"), f"is longer than {MAX_NAME} characters"),
)


@dataclass(frozen=True)
class SharedDataset:
    """A `Source` whose replicates hold the uploaded numbers exactly."""

    info: DatasetInfo
    true_inputs: tuple[str, ...]
    tables: list[np.ndarray]  # the candidates, then the output
    notes: list[str]

    def csv(self, number: int) -> bytes:
        rows = enumerate(self.tables[self.info.numbers.index(number)], 1)
        header = ",".join(["ID", *self.info.candidates, self.info.output])
        # repr gives the shortest text that reads back as the same number.
        lines = (f"{row},{','.join(map(repr, values.tolist()))}" for row, values in rows)
        return "\n".join([header, *lines, ""]).encode()

    def relevant(self, number: int) -> tuple[str, ...]:
        return self.true_inputs


def read_shared_dataset(
    content: bytes,
    filename: str,
    *,
    name: str,
    relevant: str,
    output: str = "",
    description: str = "",
    properties: Iterable[str] = (),
    licence: str = "CC BY 4.0",
    citation: str = "",
) -> SharedDataset:
    """Read and check an upload, or raise an `InputError`. A blank `output` means the last column."""
    reading = Reading(DATA)
    properties = set(properties)
    if not re.fullmatch(rf"[A-Za-z][\w-]{{0,{MAX_NAME - 1}}}", name, re.ASCII):
        reading.problem("The dataset's name must be letters, digits, - and _, with a letter first.")
    if unknown := properties - PROPERTIES.keys():
        reading.problem(f"Unknown properties: {listed(sorted(unknown))}.")

    tables = read_tables(content, filename, reading)
    first = next(tables)
    columns = Names(first.frame.columns)
    _check_names(columns, first, reading)
    output = _output(output.strip(), columns, reading)
    candidates = [column for column in columns.exact if column != output]
    true_inputs = _true_inputs(relevant, columns, output, reading)

    replicates: dict[bytes, np.ndarray] = {}
    table: DataTable | None = first
    last = first.place
    while table is not None:
        if len(replicates) == MAX_REPLICATES:
            reading.refuse(f"The upload is over the limit of {MAX_REPLICATES:,} replicates.")
        if (values := _values(table, first, columns, [*candidates, output], reading)) is not None:
            if replicates.setdefault(hashlib.sha256(values.tobytes()).digest(), values) is not values:
                reading.problem("This replicate is a copy of an earlier one. Remove it.", table.place)
            last = table.place
        table = next(tables, None)
    reading.check()
    if len(replicates) > 1:
        reading.note(f"Numbered the replicates from 1 ({first.place}) to {len(replicates)} ({last})")

    info = DatasetInfo(
        name=name,
        family="Shared",
        n=len(first.frame),
        k=len(true_inputs),
        candidates=tuple(candidates),
        output=output,
        replicates=len(replicates),
        properties=tuple(key for key in PROPERTIES if key in properties),
        description=_prose(description),
        licence=_prose(licence),
        citation=_prose(citation),
    )
    return SharedDataset(info, true_inputs, list(replicates.values()), reading.notes)


def _prose(text: str) -> str:
    return "\n".join(printable(" ".join(line.split())) for line in text.strip().splitlines())


def _check_names(columns: Names, table: DataTable, reading: Reading) -> None:
    for name in columns.exact:
        fault = next((fault for pattern, fault in _NAME_RULES if pattern.search(fold(name))), None)
        if is_gap(name) or fold(name) in {*TRUTHS, "id", "inf"}:
            fault = "is reserved for a missing value, a truth value or the row numbers"
        if fault:
            reading.problem(f"The column name {quoted(name)} {fault}.", table.place)
    for names in columns.clashes():
        fault = "become one name in R, in MATLAB or in another letter case. Rename one"
        reading.problem(f"The columns {listed(names)} {fault}.", table.place)


def _output(text: str, columns: Names, reading: Reading) -> str:
    last = list(columns.exact)[-1]
    if not text:
        reading.note(f"Took the last column, {quoted(last)}, as the output")
        return last
    return _column(text, "output", columns, reading) or last


def _true_inputs(text: str, columns: Names, output: str, reading: Reading) -> tuple[str, ...]:
    found = {_column(each, "true input", columns, reading) for each in dict.fromkeys(split_names(text))}
    if not found:
        reading.problem("Name at least one true input.")
    if output in found:
        reading.problem(f"{quoted(output)} is the output, so it cannot be a true input.")
    elif found and found >= columns.exact.keys() - {output}:
        reading.problem(
            "Every candidate is a true input. At least one must not be, or there is nothing to select."
        )
    return tuple(name for name in columns.exact if name in found)


def _column(text: str, role: str, columns: Names, reading: Reading) -> str | None:
    name = columns.find(text)
    if name is None:
        hint = reading.hint(text, columns.exact)
        reading.problem(f"The {role} {quoted(text)} is not one of the columns of numbers.{hint}")
    elif name != text:
        reading.note("Respelled a column's name", example=f"{quoted(text)} as {quoted(name)}")
    return name


def _values(
    table: DataTable, first: DataTable, columns: Names, order: list[str], reading: Reading
) -> np.ndarray | None:
    """A replicate's numbers in the dataset's order of columns, if it agrees with the first replicate."""
    place, frame = table.place, table.frame.rename(columns=lambda name: columns.find(name) or name)
    if table.text_columns:
        reading.problem(
            f"Only numbers are allowed, but there is text in {listed(table.text_columns)}.", place
        )
    if sorted(frame.columns) != sorted(order):
        differing = listed(sorted(set(frame.columns) ^ set(order)) or table.frame.columns)
        reading.problem(f"The columns differ from those of {first.place}: {differing}.", place)
        return None
    if list(table.frame.columns) != list(columns.exact):
        reading.note("Matched columns to the first replicate's, whose order or spelling differs", place)
    if len(frame) < MIN_ROWS:
        reading.problem(f"A replicate needs at least {MIN_ROWS} rows, and this has {len(frame)}.", place)
    elif len(frame) != len(first.frame):
        reading.problem(f"There are {len(frame):,} rows, but {len(first.frame):,} in {first.place}.", place)

    values = frame[order].to_numpy()
    if (gaps := np.isnan(values)).any():
        row, column = divmod(int(gaps.argmax()), gaps.shape[1])
        fault = f"{quoted(order[column])} has no number here, and every cell needs one"
        reading.problem(f"{fault} ({gaps.sum():,} lacking in this replicate).", place.at(table.lines[row]))
    elif (values[:, -1] == values[0, -1]).all():
        reading.problem(f"The output {quoted(order[-1])} is the same in every row.", place)
    note_gap_codes(frame, place, reading)
    return values
