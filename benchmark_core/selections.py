"""Reading and writing results files. docs/files.md describes the format and what is tolerated."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.exports.tables import inert
from benchmark_core.results.fields import Fields
from benchmark_core.results.header import EXPECTED, find_header, header_fit
from benchmark_core.results.rows import read_rows
from benchmark_core.scoring import Selection
from benchmark_core.tables.limits import RESULTS
from benchmark_core.tables.reading import NOWHERE, Place, Reading, Sheet, listed
from benchmark_core.tables.records import records_sheet
from benchmark_core.tables.sheets import read_sheets, tidied


@dataclass(frozen=True)
class ResultsFile:
    selections: list[Selection]  # in the file's order, one for each replicate that it mentions
    notes: list[str]  # what was reinterpreted or skipped


def read_selections(content: bytes, filename: str, datasets: Mapping[str, DatasetInfo]) -> ResultsFile:
    """Read a results file in any format, or raise an `InputError` that lists its problems."""
    reading = Reading(RESULTS)
    return _read(read_sheets(content, filename, reading, header_fit), datasets, reading)


def read_records(records: object, datasets: Mapping[str, DatasetInfo]) -> ResultsFile:
    """Read results from JSON that has been parsed already."""
    reading = Reading(RESULTS)
    return _read([tidied(records_sheet(records, NOWHERE, reading), reading)], datasets, reading)


def write_selections(selections: Iterable[Selection]) -> str:
    """The list form as CSV, in which no cell is a formula to a spreadsheet.

    >>> selections = [Selection("AR1", 1, ("x.t-1", "x.t-3"), 0.8), Selection("AR1", 2, ())]
    >>> print(write_selections(selections), end="")
    dataset,replicate,selected,seconds
    AR1,1,x.t-1 x.t-3,0.8
    AR1,2,,
    """
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dataset", "replicate", "selected", "seconds"])
    for each in selections:
        writer.writerow([inert(each.dataset), each.replicate, inert(" ".join(each.selected)), each.seconds])
    return text.getvalue()


def _read(sheets: Iterable[Sheet], datasets: Mapping[str, DatasetInfo], reading: Reading) -> ResultsFile:
    fields = Fields(datasets, reading)
    found: dict[tuple[str, int], tuple[Selection, Place]] = {}
    headed = headless = None
    for sheet in sheets:
        if not (header := find_header(sheet, reading)):
            reading.note("Skipped a table without the columns dataset, replicate and selected", sheet.place)
            headless = headless or sheet.place
            continue
        headed = sheet.place
        for selection, place in read_rows(sheet, header, fields, reading):
            key = selection.dataset, selection.replicate
            found[key] = (
                _reconciled(*found[key], selection, place, reading) if key in found else (selection, place)
            )

    reading.check()
    if not headed:
        reading.refuse(f"Found no table of results. {EXPECTED}", headless or NOWHERE)
    if not found:
        reading.refuse("There is a header, but no results below it.", headed)
    return ResultsFile([selection for selection, _ in found.values()], reading.notes)


def _reconciled(
    first: Selection, first_place: Place, again: Selection, place: Place, reading: Reading
) -> tuple[Selection, Place]:
    if differing := set(first.selected) ^ set(again.selected):
        earlier = first_place._replace(file=None) if first_place.file == place.file else first_place
        reading.problem(
            f"{first.dataset} replicate {first.replicate} is also at {earlier}, and the two disagree on "
            f"{listed(sorted(differing))}. Keep one. For a row for each input, call the column input.",
            place,
        )
    else:
        reading.note("Counted a repeated replicate once", place)
    return replace(first, seconds=again.seconds) if first.seconds is None else first, first_place
