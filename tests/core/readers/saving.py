"""Small datasets, and the ways in which people save files about them."""

import io
import zipfile

import openpyxl
import pytest

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.problems import InputError
from benchmark_core.selections import read_selections


def _info(name, candidates, output):
    return DatasetInfo(name=name, family="Test", n=50, k=1, candidates=tuple(candidates), output=output)


DATASETS = {
    "AR1": _info("AR1", (f"x.t-{lag}" for lag in range(1, 16)), "x.t"),
    "Miller": _info("Miller", ["x1", "x2", "x3"], "y"),
    "R1-Lake": _info("R1-Lake", ["Q(t-1)", "2m_temp", "débit", "rain[mm]", "for"], "level"),
}


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def results(content, filename="results.csv"):
    return read_selections(encoded(content), filename, DATASETS)


def problems(read, *args, **options):
    with pytest.raises(InputError) as caught:
        read(*args, **options)
    return caught.value.problems


def zipped(members, method=zipfile.ZIP_DEFLATED):
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 1)
    return target.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    target = io.BytesIO()
    book.save(target)
    return target.getvalue()


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
