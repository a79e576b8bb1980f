"""Where a data table's header and first row stand, among titles, comments and units."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from benchmark_core.tables.reading import Place, Reading, Row, quoted
from benchmark_core.tables.spelling import aside, is_gap, is_unit, is_value

_SAMPLED_ROWS = 12
_SAMPLED_COLUMNS = 24
_RUN = 3  # rows of values in a row, after which we believe that the table has begun


@dataclass(frozen=True)
class Layout:
    names: list[str]  # blank where the header gives none
    header: list[str] | None  # as it was written
    start: int  # among the rows of the head


def data_fit(rows: Iterable[list[str]]) -> float:
    """The share of cells that are values, if the rows are parted rightly."""
    sample = [cells[:_SAMPLED_COLUMNS] for cells in list(rows)[-_SAMPLED_ROWS:]]
    values = sum(is_value(cell) for cells in sample if len(cells) > 1 for cell in cells)
    return values / max(1, sum(not is_gap(cell) for cells in sample for cell in cells))


def find_layout(head: list[Row], place: Place, reading: Reading) -> Layout | None:
    """The layout, unless the rows hold no column of numbers."""
    rows = [cells for _, cells in head]
    sample = [cells for cells in rows[-3 * _SAMPLED_ROWS :] if any(map(is_value, cells[:_SAMPLED_COLUMNS]))]
    sample = [cells for cells in sample if not aside(cells)][-_SAMPLED_ROWS:]
    if not sample:
        return None
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    probe = _Probe([cells for cells in sample if len(cells) == width], width)
    if not probe.columns:
        return None

    run = next((at for at in range(len(rows)) if all(map(probe.is_data, rows[at : at + _RUN]))), len(rows))
    at = _header_row(rows[: run + 1], run, probe)
    first = 0 if at is None else at + 1
    start = next((row for row in range(first, run) if not probe.is_preamble(rows[row], at is not None)), run)
    for row, (line, cells) in enumerate(head[:start]):
        if row != at:
            kind = "a row of units or labels" if at is not None and row > at else "a row above the table"
            reading.note(f"Skipped {kind}", place.at(line), quoted(" ".join(cells).strip()))

    if at is None:
        reading.note(f"There is no header, so the columns are called V1 to V{width}", place)
        return Layout([f"V{number}" for number in range(1, width + 1)], None, start)
    names = [" ".join(cell.split()) for cell in rows[at]]
    if names[0].startswith(("#", "%")):  # NumPy and Octave write the header as a comment
        names[0] = names[0][1:].strip()
        names = names[1:] if len(names) > width and not names[0] else names
    if len(names) == width - 1 and _has_row_names(rows[start:]):
        names.insert(0, "")  # as R's write.table leaves it
    return Layout(names, rows[at], start)


class _Probe:
    """Judges rows by the columns that hold values further down."""

    def __init__(self, sample: list[list[str]], width: int) -> None:
        self.width = width
        self.columns: list[int] = []
        for column in range(width):
            cells = [cells[column] for cells in sample if not is_gap(cells[column])]
            if cells and 2 * sum(map(is_value, cells)) >= len(cells):
                self.columns.append(column)
            if len(self.columns) == _SAMPLED_COLUMNS:
                break

    def tally(self, cells: list[str]) -> tuple[int, int]:
        """How many of those columns hold a value in this row, and how many a word."""
        filled = [cells[at] for at in self.columns if at < len(cells) and not is_gap(cells[at])]
        values = sum(map(is_value, filled))
        return values, len(filled) - values

    def is_data(self, cells: list[str]) -> bool:
        values, words = self.tally(cells)
        return values > 0 and not words and 2 * len(cells) > self.width

    def is_labels(self, cells: list[str]) -> bool:
        values, words = self.tally(cells)
        return words > values and 2 * words >= len(self.columns) and len(cells) >= self.width - 1

    def is_preamble(self, cells: list[str], headed: bool) -> bool:
        values, words = self.tally(cells)
        if not headed:
            return 2 * values < len(self.columns) or 2 * len(cells) <= self.width
        return _is_units(cells) or (not values and words > 0)


def _header_row(rows: list[list[str]], run: int, probe: _Probe) -> int | None:
    labels: list[int] = []
    for at, cells in enumerate(rows[:run]):
        if (
            labels
            and at > labels[-1] + 1
            and _is_complete(rows[labels[-1]], probe)
            and probe.is_data(rows[at - 1])
        ):
            break  # the table has begun, and what follows is a faulty row
        if probe.is_labels(cells) and aside(cells) != "a ruled line":
            labels.append(at)
    if labels:
        at = labels.pop()
        while labels and labels[-1] == at - 1 and _is_complete(rows[at - 1], probe):
            if _is_complete(rows[at], probe) and not _is_units(rows[at]):
                break
            at = labels.pop()
        if _is_complete(rows[at], probe) or not _is_numbered_header(rows[min(run, len(rows)) - 1], probe):
            return at

    # Columns may be named by numbers: gauges beside "date", or 0, 1, 2 from pandas.
    if run and _is_numbered_header(rows[run - 1], probe):
        return run - 1
    counted = [cell.strip() for cell in rows[min(run, len(rows) - 1)]]
    counted = counted[1:] if not counted[0] else counted
    return (
        run
        if run < len(rows) and len(counted) > 2 and counted == list(map(str, range(len(counted))))
        else None
    )


def _is_complete(cells: list[str], probe: _Probe) -> bool:
    """Whether the row could name every column of values. The first may be row names, which have none."""
    shift = len(cells) == probe.width - 1
    names = [cells[at - shift].strip() if at - shift < len(cells) else "" for at in probe.columns if at]
    return all(names) and len(set(names)) == len(names) and (len(names) > 0 or bool(cells[0].strip()))


def _is_numbered_header(cells: list[str], probe: _Probe) -> bool:
    numbers = [cell.strip() for cell in cells[:_SAMPLED_COLUMNS] if is_value(cell)]
    return len(cells) == probe.width and _is_complete(cells, probe) and all(map(str.isdecimal, numbers))


def _is_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells[:_SAMPLED_COLUMNS] if cell.strip()]
    return 2 * sum(map(is_unit, filled)) > len(filled) and not any(
        cell.strip()[-1].isdigit() and is_value(cell) for cell in filled
    )


def _has_row_names(rows: list[list[str]]) -> bool:
    firsts = [cells[0].strip() for cells in rows]
    if not any(cells[-1].strip() for cells in rows):
        return False
    if all(first.isdecimal() and len(first) < 12 for first in firsts):
        return all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and not any(
        first.lstrip("-").replace(".", "").isdecimal() for first in firsts
    )
