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

    rows = _without_comments(rows, probe)
    run = next((at for at in range(len(rows)) if all(map(probe.is_data, rows[at : at + _RUN]))), len(rows))
    at = _labelled_header(rows[:run], probe)
    if at is None or not _is_complete(rows[at], probe):
        numbered = _numbered_header(rows, run, probe)
        if numbered is not None:
            at = numbered
            reading.note("Took a row with numbers in it as the header", place.at(head[at][0]))
    first = 0 if at is None else at + 1
    start = next((row for row in range(first, run) if not probe.is_preamble(rows[row], at is not None)), run)
    start = max(first, start)
    for row, (line, cells) in enumerate(head[:start]):
        if row < first - 1 and len(cells) == width and probe.is_data(cells) and cells[-1].strip():
            reading.problem("This row of values stands above the header. Move or remove it.", place.at(line))
        elif row != at:
            kind = "a row of units or labels" if 0 < first <= row else "a row above the table"
            reading.note(f"Skipped {kind}", place.at(line), quoted(" ".join(cells).strip()))

    if at is None:
        reading.note(f"There is no header, so the columns are called V1 to V{width}", place)
        return Layout([f"V{number}" for number in range(1, width + 1)], None, start)
    names = [" ".join(cell.split()) for cell in rows[at]]
    if 1 < len(names) == width - 1 and _has_row_names(rows[start:]):
        names.insert(0, "")  # as R's write.table leaves it
    return Layout(names, head[at][1], start)


class _Probe:
    """Judges rows by the columns that hold values further down."""

    def __init__(self, sample: list[list[str]], width: int) -> None:
        self.width = width
        self.columns: list[int] = []
        self.bare: set[int] = set()
        for column in range(width):
            cells = [cells[column] for cells in sample if not is_gap(cells[column])]
            if cells and 2 * sum(map(is_value, cells)) >= len(cells):
                self.columns.append(column)
                if not _has_unit(cells[-1]):
                    self.bare.add(column)
            if len(self.columns) == _SAMPLED_COLUMNS:
                break

    def tally(self, cells: list[str]) -> tuple[int, int]:
        """How many of those columns hold a value in this row, and how many a word."""
        filled = {at: cells[at] for at in self.columns if at < len(cells) and not is_gap(cells[at])}
        # Above bare numbers, 10m is a column's name.
        values = sum(is_value(c) and not (at in self.bare and _has_unit(c)) for at, c in filled.items())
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


def _has_unit(cell: str) -> bool:
    return cell[:1].isdigit() and cell[-1].isalpha()


def _without_comments(rows: list[list[str]], probe: _Probe) -> list[list[str]]:
    """The rows with comments blanked, unless the only header is in one, as NumPy and buoy records have it."""
    comments = [cells[0].lstrip().startswith("#") or cells[0] == "%" for cells in rows]
    end = next((at for at, cells in enumerate(rows) if not comments[at] and probe.is_data(cells)), 0)
    headed = any(probe.is_labels(rows[at]) and not comments[at] for at in range(end))
    rows = rows.copy()
    for at in filter(comments.__getitem__, range(end)):
        cells = [rows[at][0].lstrip("#% "), *rows[at][1:]]
        cells = cells[1:] if len(cells) > probe.width and not cells[0] else cells
        header = not headed and len(cells) == probe.width and not probe.tally(cells)[0]
        remark = any(cell.endswith(":") for cell in cells)  # Octave's "# columns: 2"
        rows[at] = cells if header and not remark else [""]
    return rows


def _labelled_header(rows: list[list[str]], probe: _Probe) -> int | None:
    """The last row of words before the values, unless it only gives the units of the row above it."""
    labels: list[int] = []
    for at, cells in enumerate(rows):
        if probe.is_labels(cells) and aside(cells) != "a ruled line":
            labels.append(at)
        elif labels and _is_complete(rows[labels[-1]], probe) and probe.is_data(cells):
            break  # the table has begun, and any words further down are faults
    while len(labels) > 1 and labels[-2] == labels[-1] - 1:
        above, last = rows[labels[-2]], rows[labels[-1]]
        names = _is_complete(last, probe) and not _is_units(last)
        if names or not (_is_complete(above, probe) or _is_units(above)):
            break
        labels.pop()
    return labels[-1] if labels else None


def _numbered_header(rows: list[list[str]], run: int, probe: _Probe) -> int | None:
    """A header of numbers: gauges or wavelengths beside "date", or pandas' 0, 1, 2."""
    if run < len(rows):
        names = [cell.strip() for cell in rows[run][not rows[run][0] :]]
        if len(names) > 2 and names == list(map(str, range(len(names)))):
            return run
    if not run or any(map(probe.is_data, rows[: run - 1])):
        return None
    cells = rows[run - 1]
    numbers = [cell.strip() for cell in cells[:_SAMPLED_COLUMNS] if is_value(cell)]
    plausible = not is_value(cells[0]) or all(map(str.isdecimal, numbers))
    return run - 1 if plausible and len(cells) == probe.width and _is_complete(cells, probe) else None


def _is_complete(cells: list[str], probe: _Probe) -> bool:
    """Whether the row could name every column of values. The first may be row names, which have none."""
    shift = len(cells) == probe.width - 1
    names = [cells[at - shift].strip() if at - shift < len(cells) else "" for at in probe.columns if at]
    return all(names) and len(set(names)) == len(names) and (len(names) > 0 or bool(cells[0].strip()))


def _is_units(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells[:_SAMPLED_COLUMNS] if cell.strip()]
    numbers = any(
        is_value(cell) and cell[-1] not in "sdn" for cell in filled
    )  # the USGS writes widths as 14n
    return not numbers and 2 * sum(map(is_unit, filled)) > len(filled)


def _has_row_names(rows: list[list[str]]) -> bool:
    firsts = [cells[0].strip() for cells in rows]
    if not any(cells[-1].strip() for cells in rows):
        return False
    if all(first.isdecimal() and len(first) < 12 for first in firsts):
        return all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and not any(
        first.lstrip("-").replace(".", "").isdecimal() for first in firsts
    )
