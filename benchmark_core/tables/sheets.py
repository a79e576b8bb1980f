"""The one way in: an upload in any format becomes sheets of rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from charset_normalizer import from_bytes

from benchmark_core.tables.archives import Packed, is_zip
from benchmark_core.tables.delimited import Fit, check_size, text_sheet
from benchmark_core.tables.limits import MB
from benchmark_core.tables.reading import Place, Reading, Row, Sheet, clipped
from benchmark_core.tables.records import is_json, parse_json, records_sheet
from benchmark_core.tables.workbooks import is_workbook, workbook_sheets

_FORMATS = "Save it as CSV, TSV, XLSX or JSON."
_TABLES = frozenset({".csv", ".tsv", ".tab", ".txt", ".dat", ".json", ".jsonl", ".xlsx", ".xlsm"})
_UNREADABLE = frozenset({".zip", ".xls", ".ods", ".gz", ".7z", ".rar"})  # would hold data that we then lose
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)")
_PAPERWORK = re.compile(r"(readme|licen[cs]e|citation|metadata|croissant)\b", re.IGNORECASE)


def read_sheets(content: bytes, filename: str, reading: Reading, fit: Fit) -> Iterator[Sheet]:
    """Every table of an upload. The content decides the format, whatever the file is called."""
    place = Place(clipped(filename, 120) or "upload")
    _check_length(len(content), place, reading)
    if not content:
        reading.refuse("The file is empty.", place)
    for sheet in _sheets(content, place, reading, fit, nested=False):
        yield tidied(sheet, reading)


def _check_length(length: int, place: Place, reading: Reading) -> None:
    if length > reading.limits.size:
        reading.refuse(f"The file is over the limit of {reading.limits.size // MB} MB.", place)


def _sheets(content: bytes, place: Place, reading: Reading, fit: Fit, nested: bool) -> Iterator[Sheet]:
    if not is_zip(content):
        text = _decode(content, place, reading)
        if is_json(text, place.file or ""):
            yield records_sheet(parse_json(text, place, reading), place, reading)
        else:
            yield text_sheet(text, place, reading, fit)
    elif is_workbook(packed := Packed(content, place, reading)):
        yield from workbook_sheets(packed, reading)
    elif nested:
        reading.problem("A ZIP inside a ZIP is over the limit on nesting. Unpack the inner one.", place)
    else:
        for name, member in _members(packed, reading):
            yield from _sheets(member, name, reading, fit, nested=True)


def _decode(content: bytes, place: Place, reading: Reading) -> str:
    # A sample of digits and commas says nothing of its encoding, and makes UTF-8 lose to Windows-1252.
    # With a sample of one character, the first of these encodings that fits the whole file wins.
    match = from_bytes(content, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in str(match):
        reading.refuse(f"The file is not plain text: it holds NUL or other binary bytes. {_FORMATS}", place)
    return str(match)


def _members(packed: Packed, reading: Reading) -> Iterator[tuple[Place, bytes]]:
    """The tables of a ZIP, with 2.csv before 10.csv."""
    found = False
    for member in sorted(packed.members, key=lambda member: _natural(member.filename)):
        name = member.filename.replace("\\", "/")
        path, place = PurePosixPath(name), Place(clipped(name, 120))
        if _CLUTTER.search(name):
            continue
        if path.suffix.lower() in _UNREADABLE:
            reading.problem(f"A {path.suffix} file inside a ZIP cannot be read. {_FORMATS}", place)
        elif path.suffix.lower() not in _TABLES or _PAPERWORK.match(path.name):
            reading.note("Skipped a file that is not a table", place)
        else:
            found = True
            _check_length(member.file_size, place, reading)
            yield place, packed.read(member)
    if not found:
        reading.refuse("The ZIP holds no CSV, TSV, XLSX or JSON file.", packed.place)


def _natural(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name[:300].casefold())


def tidied(sheet: Sheet, reading: Reading) -> Sheet:
    """The sheet without its empty rows."""

    def rows() -> Iterator[Row]:
        for line, cells in sheet.rows:
            if sheet.separator is None:
                check_size(cells, sheet.place.at(line), reading)
            if any(map(str.strip, cells)):
                yield line, cells
            else:
                reading.note("Skipped an empty row", sheet.place.at(line))

    return replace(sheet, rows=rows())
