"""JSON as rows: a list of records, and the other shapes that pandas, R and MATLAB write."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from benchmark_core.tables.limits import MAX_COLUMNS, MAX_NESTING
from benchmark_core.tables.reading import ABSENT, Place, Reading, Row, Sheet, quoted
from benchmark_core.tables.spelling import pointed, typed

_OPENING = re.compile(r'\s*(\[\s*([\[{\]]|$)|\{\s*["}])')
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"The JSON is nested deeper than the limit of {MAX_NESTING} levels."


def is_json(text: str, filename: str) -> bool:
    return bool(_OPENING.match(text)) or (filename.lower().endswith((".json", ".jsonl")) and "{" in text)


def parse_json(text: str, place: Place, reading: Reading) -> object:
    """One document, or the list of them where there is one on each line."""

    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for key, value in pairs:
            if record.setdefault(key, value) != value:
                reading.refuse(f"A record gives {quoted(key)} twice, with different values.", place)
        return record

    reading.spend("elements", max(text.count(","), text.count("[") + text.count("{")), place)
    # Numbers stay as they were written, so that 1e999 and 5,000 digits meet the same checks as in a CSV.
    decoder = json.JSONDecoder(
        object_pairs_hook=distinct, parse_int=str, parse_float=pointed, parse_constant=str
    )
    documents: list[object] = []
    position = 0
    try:
        while (position := _skip_space(text, position)) < len(text):
            reading.spend("rows", bool(documents), place)
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        reading.refuse(f"This is not valid JSON: {error.msg} (column {error.colno}).", place.at(error.lineno))
    except RecursionError:
        reading.refuse(_TOO_DEEP, place)
    return documents[0] if len(documents) == 1 else documents


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def records_sheet(document: object, place: Place, reading: Reading) -> Sheet:
    _check_nesting(document, place, reading)
    place = Place(place.file, unit="record")
    records = _records(document, place, reading)
    reading.spend("rows", len(records), place)
    return Sheet(place, _rows(records, place, reading))


def _check_nesting(document: object, place: Place, reading: Reading) -> None:
    level = [document]
    for _ in range(MAX_NESTING + 1):
        containers = [each for each in level if isinstance(each, dict | list | tuple)]
        if not containers:
            return
        reading.spend("cells", sum(map(len, containers)), place)
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    reading.refuse(_TOO_DEEP, place)


def _records(document: object, place: Place, reading: Reading) -> list[Any]:
    if isinstance(document, list | tuple):
        return list(document)
    if not isinstance(document, dict):
        _refuse_shape(place, reading)

    values = list(document.values())
    tables = [key for key, v in document.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(tables) == 1:
        reading.note("Read only the list of records in the JSON object", place, quoted(str(tables[0])))
        return document[tables[0]]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [document["columns"], *document["data"]]
    if values and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        if all(str(key).isdecimal() for key in document):
            return values
        return [{key: column[row] for key, column in document.items()} for row in values[0]]
    if values and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return [document]


def _refuse_shape(place: Place, reading: Reading) -> NoReturn:
    reading.refuse('The JSON must be a list of records, such as [{"column": "value"}].', place)


def _rows(records: list[Any], place: Place, reading: Reading) -> Iterator[Row]:
    if all(isinstance(record, list | tuple) for record in records):
        yield from ((number, list(map(_cell, record))) for number, record in enumerate(records, 1))
        return

    header: dict[str, str] = {}  # records may spell one key in several ways
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            _refuse_shape(place.at(number), reading)
        for key in record:
            header.setdefault(_folded(key), str(key))
        if len(header) > MAX_COLUMNS:
            reading.refuse(f"The records are over the limit of {MAX_COLUMNS:,} keys.", place)
    reading.spend("cells", len(header) * len(records) - sum(map(len, records)), place)

    yield 0, list(header.values())
    for number, record in enumerate(records, 1):
        cells = {_folded(key): _cell(value) for key, value in record.items()}
        if len(cells) < len(record):
            reading.problem("Two keys differ only in letter case or padding.", place.at(number))
        yield number, [cells.get(key, ABSENT) for key in header]


def _folded(key: object) -> str:
    return str(key).strip().casefold()


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return " ".join("null" if item is None else _cell(item) for item in value)
    return "" if value is None or value == {} else typed(value)
