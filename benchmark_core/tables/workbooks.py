"""The sheets of an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from xml.parsers import expat

lazy import openpyxl

from benchmark_core.problems import InputError
from benchmark_core.tables.archives import Packed
from benchmark_core.tables.limits import MAX_LINE, MAX_NESTING, MAX_SHEETS
from benchmark_core.tables.reading import Place, Reading, Row, Sheet, clipped
from benchmark_core.tables.spelling import typed

_STREAMED = frozenset({"row", "si"})  # openpyxl holds one of these at a time, and all the others at once
_MAX_HELD = 100_000
_EXCEL_ROWS = 1_048_576
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def is_workbook(packed: Packed) -> bool:
    return any(member.filename == "[Content_Types].xml" for member in packed.members)


def workbook_sheets(packed: Packed, reading: Reading) -> Iterator[Sheet]:
    place, census = packed.place, _Census(packed.place, reading)
    with _refusing_damage(place, reading):
        for member in packed.members:
            part = packed.read(member)
            census.count(part)
            if formula := _UNCALCULATED.search(part):
                cell = clipped(formula[1].decode(), 12)
                reading.refuse(f"The formula in {cell} has no value. Open the workbook and save it.", place)
        book = openpyxl.load_workbook(
            io.BytesIO(packed.content), read_only=True, data_only=True, keep_links=False
        )
    for sheet in book.worksheets:
        here = Place(f"{place.file}, sheet {clipped(sheet.title, 40)}") if len(book.worksheets) > 1 else place
        if sheet.sheet_state == "visible":
            yield Sheet(here, _rows(sheet, here, reading))
        else:
            reading.note("Skipped a hidden sheet", here)


def _rows(sheet: Any, place: Place, reading: Reading) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size, and openpyxl would cut the sheet to it
    width = 0
    with _refusing_damage(place, reading):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if line > _EXCEL_ROWS:
                reading.refuse(f"The sheet is over the limit of {_EXCEL_ROWS:,} rows.", place)
            if not values:
                continue
            reading.spend("rows", 1, place)
            reading.spend("cells", max(len(values), width), place)
            cells = ["" if value is None else typed(value) for value in values]
            reading.spend("text", sum(map(len, cells)), place)  # any number of cells can share one string
            while cells and not cells[-1]:
                cells.pop()
            width = max(width, len(cells))
            yield line, cells + [""] * (width - len(cells))


@contextmanager
def _refusing_damage(place: Place, reading: Reading) -> Iterator[None]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which we do not read
    try:
        yield
    except InputError:
        raise
    except Exception:  # openpyxl has no error class: it raises whatever a broken part leads to
        reading.refuse("This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.", place)


class _Census:
    """Counts a workbook's XML in constant memory, before openpyxl builds objects from it."""

    def __init__(self, place: Place, reading: Reading) -> None:
        self.place, self.reading = place, reading
        self.held = self.sheets = 0

    def count(self, part: bytes) -> None:
        self.depth = self.streamed_from = self.in_streamed = 0
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = lambda *_: self._refuse("declares XML entities")
        # Each element has one "<" that no "/" follows, and an attribute costs about a third as much.
        elements = part.count(b"<") - part.count(b"</")
        self.reading.spend("elements", max(elements, part.count(b"=") // 3), self.place)
        with suppress(expat.ExpatError):  # a picture, or a damaged part that openpyxl will refuse
            for start in range(0, len(part), MAX_LINE):
                self.moved = False
                parser.Parse(part[start : start + MAX_LINE])
                if not self.moved and start + MAX_LINE < len(part):
                    self._refuse(f"has an element over the limit of {MAX_LINE:,} characters")

    def _start(self, name: str, _attributes: object) -> None:
        self.depth += 1
        self.moved = True
        if self.depth > MAX_NESTING:
            self._refuse(f"is nested deeper than the limit of {MAX_NESTING} levels")
        if self.streamed_from:
            self.in_streamed += 1
        elif (tag := name.rpartition(" ")[2]) in _STREAMED:
            self.streamed_from, self.in_streamed = self.depth, 0
        else:
            self.held += tag != "c"  # the chain of calculation lists cells too, and is never loaded
            self.sheets += tag == "sheet"
            if self.sheets > MAX_SHEETS:
                self._refuse(f"is over the limit of {MAX_SHEETS} sheets")
        if self.held > _MAX_HELD or self.in_streamed > _MAX_HELD:
            self._refuse(f"is over the limit of {_MAX_HELD:,} elements in one row or outside the cells")

    def _end(self, _name: str) -> None:
        if self.depth == self.streamed_from:
            self.streamed_from = 0
        self.depth -= 1

    def _refuse(self, fault: str) -> None:
        self.reading.refuse(f"The workbook {fault}. Save the table as CSV.", self.place)
