"""From the rows of one sheet to a selection for each replicate that it mentions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmark_core.results.fields import Fields
from benchmark_core.results.header import Header
from benchmark_core.scoring import Selection
from benchmark_core.tables.numbers import Column, decimal_marks, read_numbers
from benchmark_core.tables.reading import ABSENT, Place, Reading, Row, Sheet, quoted
from benchmark_core.tables.spelling import aside, is_unit

_SECONDS = ("", "s", "sec", "secs", "seconds")


@dataclass(slots=True)
class _Draft:
    dataset: str
    replicate: int
    place: Place
    names: dict[str, None] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)  # positions in the column of seconds


def read_rows(
    sheet: Sheet, header: Header, fields: Fields, reading: Reading
) -> list[tuple[Selection, Place]]:
    drafts: dict[object, _Draft] = {}
    lines: list[int] = []
    times: list[str] = []
    for line, cells in _results(sheet, header, fields, reading):
        place = sheet.place.at(line)
        lines.append(line)
        times.append("" if header.seconds is None else cells[header.seconds])
        if not (info := fields.dataset(cells[header.dataset], place)):
            continue
        number = fields.replicate(cells[header.replicate], info, place)
        names = fields.names(cells[header.names], info, place)
        if cells[header.names] is ABSENT and header.long:  # as jsonlite writes NA
            reading.note("Read a record without an input as an empty selection", place)
        elif cells[header.names] is ABSENT:
            reading.problem('The names are missing. For an empty selection, give "" or [].', place)
        if number is None or names is None:
            continue

        key = (info.name, number) if header.long else line
        draft = drafts.get(key) or drafts.setdefault(key, _Draft(info.name, number, place))
        if draft.rows and not (names and draft.names):
            reading.note("Ignored a blank input in a replicate that has other rows", place)
        expected = len(draft.names) + len(names)
        draft.names.update(dict.fromkeys(names))
        if len(draft.names) < expected:
            reading.note("Counted a repeated input once", place)
        draft.rows.append(len(lines) - 1)

    seconds = _seconds(Column.of("seconds", times, lines, sheet.place), sheet, reading)
    return [(_selection(draft, seconds, reading), draft.place) for draft in drafts.values()]


def _selection(draft: _Draft, seconds: list[float | None], reading: Reading) -> Selection:
    times = {seconds[row] for row in draft.rows} - {None}
    if len(times) > 1:
        reading.note("Kept no time for a replicate whose rows give different seconds", draft.place)
    time = times.pop() if len(times) == 1 else None
    return Selection(draft.dataset, draft.replicate, tuple(draft.names), time)


def _seconds(column: Column, sheet: Sheet, reading: Reading) -> list[float | None]:
    numbers = read_numbers(column, decimal_marks([column], sheet.separator), reading, _SECONDS)
    for row, number in enumerate(numbers):
        if number < 0:
            reading.problem(f"The seconds cannot be negative: {number:g}.", column.place_of(row))
    return [abs(number) if number >= 0 else None for number in numbers]


def _results(sheet: Sheet, header: Header, fields: Fields, reading: Reading) -> Iterator[Row]:
    """The rows that hold results, each as wide as the header."""
    width = len(header.cells)
    for count, (line, cells) in enumerate(sheet.rows):
        if len(cells) == width and fields.find_dataset(cells[header.dataset]):
            yield line, cells
            continue

        place = sheet.place.at(line)
        listing = cells[header.names : header.names + 1 + len(cells) - width]
        if len(listing) > 1 and listing[0].startswith(("c(", "[")) and listing[-1].endswith((")", "]")):
            cells[header.names : header.names + len(listing)] = [" ".join(listing)]  # R quotes no list column
        padded = cells + [""] * (width + 1 - len(cells))
        if not fields.find_dataset(padded[header.dataset]):
            if len(cells) > width and fields.find_dataset(cells[header.dataset + 1]):
                reading.note("Ignored a row name that has no column in the header", place)
                del cells[0], padded[0]
            elif kind := _not_a_result(padded, header, first=count == 0):
                reading.note(f"Skipped {kind}", place, quoted(" ".join(cells).strip()))
                continue

        if len(cells) <= header.names:
            reading.note("Read a row that ends before its inputs as an empty selection", place)
        if any(map(str.strip, padded[width:])):
            if header.names < width - 1:
                reading.problem(
                    f"The row has {len(cells)} cells and the header {width}. "
                    "Part the names with spaces, or put the cell in quotation marks.",
                    place,
                )
                continue
            reading.note("Read the cells past the last column as more inputs", place)
            padded[header.names] = " ".join(padded[header.names :])
        yield line, padded[:width]


def _not_a_result(cells: list[str], header: Header, first: bool) -> str | None:
    own = (header.dataset, header.replicate, header.names)
    if all(cells[at].strip().casefold() == header.cells[at].casefold() for at in own):
        return "a repeat of the header"
    if kind := aside(cells):
        return kind
    filled = [cell for cell in cells if cell.strip()]
    return "a row of units" if first and all(map(is_unit, filled)) else None
