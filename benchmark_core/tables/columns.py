"""From the rows of a sheet to the named columns of its data table."""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from benchmark_core.tables.layout import Layout, find_layout
from benchmark_core.tables.limits import MAX_HEAD
from benchmark_core.tables.numbers import Column, joined
from benchmark_core.tables.reading import Place, Reading, Row, Sheet, clipped, listed, quoted
from benchmark_core.tables.regular import read_regular
from benchmark_core.tables.spelling import aside, is_gap, is_value

_BLOCK = 20_000  # cells that are turned from rows to columns at a time, while they are in the cache
_MAX_LABEL = 200


def read_columns(sheet: Sheet, reading: Reading) -> list[Column]:
    """The sheet's columns, or none if it holds no table of numbers."""
    head = list(islice(sheet.rows, MAX_HEAD))
    if not (layout := find_layout(head, sheet.place, reading)):
        return []
    names = [clipped(name, _MAX_LABEL) for name in layout.names]
    if repeated := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        line = head[max(0, layout.start - 1)][0]
        reading.problem(f"More than one column is called {listed(repeated)}.", sheet.place.at(line))

    top = head[layout.start :]
    if sheet.text and len(head) == MAX_HEAD and top and all(len(cells) == len(names) for _, cells in top):
        beginnings = _transposed(iter(top), names, sheet.place)
        if columns := read_regular(beginnings, layout.header, sheet, reading):
            return columns
    return _transposed(_body(chain(top, sheet.rows), layout, sheet, reading), names, sheet.place)


def _transposed(rows: Iterator[Row], names: list[str], place: Place) -> list[Column]:
    lines = array("l")
    pieces: list[list[str]] = [[] for _ in names]
    while block := list(islice(rows, max(50, _BLOCK // len(names)))):
        lines.extend(line for line, _ in block)
        for piece, cells in zip(pieces, zip(*(cells for _, cells in block), strict=True), strict=True):
            piece.append(joined(cells))
    pieces.reverse()  # so that each is freed as soon as it is joined
    return [Column(name, "\n".join(pieces.pop()), lines, place) for name in names] if lines else []


def _body(rows: Iterator[Row], layout: Layout, sheet: Sheet, reading: Reading) -> Iterator[Row]:
    """The rows of data, each as wide as the header."""
    width = len(layout.names)
    below: list[tuple[str, Row]] = []  # summaries and remarks, which may be skipped only under the table
    for line, cells in rows:
        if (
            len(cells) != width
            or not cells[0][-1:].isdigit()
            or cells[0][0] in "#%/"
            or cells == layout.header
        ):
            kind = "a repeat of the header" if cells == layout.header else aside(cells) or _remark(cells)
            if kind in ("a summary row", "a remark"):
                below.append((kind, (line, cells)))
                if len(below) <= MAX_HEAD:
                    continue
                reading.refuse("This row of text stands inside the table.", sheet.place.at(below[0][1][0]))
            if kind:
                reading.note(f"Skipped {kind}", sheet.place.at(line), quoted(" ".join(cells).strip()))
                continue
        if below:
            yield from _fitted([row for _, row in below], width, sheet, reading)
            below.clear()
        if len(cells) == width:
            yield line, cells
        else:
            yield from _fitted([(line, cells)], width, sheet, reading)
    for kind, (line, cells) in below:
        reading.note(f"Skipped {kind} below the table", sheet.place.at(line), quoted(" ".join(cells).strip()))


def _remark(cells: list[str]) -> str | None:
    alone = not is_value(cells[0]) and not is_gap(cells[0]) and not any(map(str.strip, cells[1:]))
    return "a remark" if alone else None


def _fitted(rows: list[Row], width: int, sheet: Sheet, reading: Reading) -> Iterator[Row]:
    for line, cells in rows:
        place = sheet.place.at(line)
        if any(map(str.strip, cells[width:])) or (len(cells) < width and sheet.separator == " "):
            advice = " If commas are decimal marks, write them as points." * (sheet.separator == ",")
            reading.problem(f"The row has {len(cells)} cells, and the header {width}.{advice}", place)
            continue
        if len(cells) < width:
            reading.spend("cells", width - len(cells), sheet.place)
            reading.note("Read the cells that a short row lacks as missing values", place)
        yield line, (cells + [""] * width)[:width]
