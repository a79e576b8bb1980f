"""A data table gives the same numbers however it was saved, or a message where it is ambiguous."""

import io

import numpy as np
import pandas as pd
import pytest

from benchmark_core.tables import columns
from benchmark_core.tables.data import read_data_table
from tests.core.readers.saving import encoded, problems, workbook, zipped


def read(content, **options):
    return read_data_table(encoded(content), "data.csv", **options)


def make_frame(rows):
    rng = np.random.default_rng(5)
    values = {
        "rain": rng.random(rows).round(2),
        "temp": rng.normal(size=rows),
        "flow": rng.integers(900, 9000, rows),
    }
    frame = pd.DataFrame(values, pd.date_range("2020-01-05", periods=rows, name="date"), dtype=float)
    frame.iloc[4, 0] = np.nan
    return frame


def with_row(frame, at, row):
    lines = frame.to_csv().splitlines()
    return "\n".join([*lines[:at], row, *lines[at:]])


SAVED = {
    "clean": lambda f: f.to_csv(),
    "decimal commas": lambda f: f.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda f: f.to_csv(decimal=","),
    "UTF-16 with tabs": lambda f: f.to_csv(sep="\t").encode("utf-16"),
    "spaces": lambda f: f.to_csv(sep=" ", na_rep="NA").replace(" ", "   "),
    "padding": lambda f: f.to_csv().replace(",", " , "),
    "true minus signs": lambda f: f.to_csv().replace(",-", ",−"),
    "other gaps": lambda f: f.to_csv(na_rep="#N/A"),
    "titles": lambda f: "Gauge 7, upstream\nlatitude,52.1\nlongitude,4.3\nheight,12\n\n" + f.to_csv(),
    "comments": lambda f: "# made by, a logger\n" + with_row(f, -3, "# battery changed"),
    "units": lambda f: with_row(f, 1, ",mm,°C,m3/s"),
    "units in brackets": lambda f: with_row(f, 1, "[-],[mm],[deg C],[l/s]"),
    "USGS widths": lambda f: with_row(f, 1, "20d,14n,10n,12n"),
    "a header of two rows": lambda f: ",weather,,river\n" + f.to_csv(),
    "empty row": lambda f: with_row(f, -3, ",,,"),
    "repeated header": lambda f: with_row(f, -3, "date,rain,temp,flow"),
    "total": lambda f: f.to_csv() + "Total,1.5,2.5,3\n",
    "remark": lambda f: f.to_csv() + "Source: the water board,,,\n",
    "trailing separators": lambda f: f.to_csv(lineterminator="\n").replace("\n", ",\n"),
    "thousands": lambda f: f.assign(flow=f.flow.map("{:,.0f}".format)).to_csv(),
    "thousands with points": lambda f: (
        f.assign(flow=f.flow.map("{:_.0f}".format)).to_csv(sep=";", decimal=",").replace("_", ".")
    ),
    "units in cells": lambda f: f.assign(flow=f.flow.map("{:.0f} l/s".format)).to_csv(),
    "day first": lambda f: f.to_csv(date_format="%d/%m/%Y"),
    "month first": lambda f: f.to_csv(date_format="%m/%d/%y"),
    "month names": lambda f: f.to_csv(date_format="%B %d, %Y"),
    "MATLAB dates": lambda f: f.to_csv(date_format="%d-%b-%Y %I:%M:%S %p"),
    "compact dates": lambda f: f.to_csv(date_format="%Y%m%d"),
    "row numbers too": lambda f: f.reset_index().to_csv(),
    "R write.table": lambda f: f.reset_index().to_csv(index_label=False),
    "dates last": lambda f: f.assign(date=f.index).to_csv(index=False),
    "JSON": lambda f: (
        str(f.reset_index().astype({"date": str}).to_dict("records")).replace("'", '"').replace("nan", "null")
    ),
    "ZIP": lambda f: zipped({"folder/data.csv": f.to_csv(), "folder/README.txt": "1 2\n3 4"}),
}


@pytest.mark.parametrize("rows", [20, 400], ids=["short", "long enough for pandas"])
@pytest.mark.parametrize("way", SAVED)
def test_same_table(way, rows):
    frame = make_frame(rows)
    table = read(SAVED[way](frame))
    pd.testing.assert_frame_equal(table.frame, frame.reset_index(drop=True), check_exact=True)
    assert (table.index.name, list(table.index)) == ("date", list(frame.index))


@pytest.mark.parametrize("way", SAVED)
def test_both_parsers_give_the_same_notes_and_lines(way, monkeypatch):
    content = SAVED[way](make_frame(400))
    quick = read(content)
    monkeypatch.setattr(columns, "read_regular", lambda *_: None)
    careful = read(content)
    assert (quick.notes, quick.lines) == (careful.notes, careful.lines)


@pytest.mark.parametrize("way", ["clean", "decimal commas", "titles", "day first", "row numbers too"])
def test_regular_tables_skip_the_careful_parser(way, monkeypatch):
    monkeypatch.delattr(columns, "_body")
    assert read(SAVED[way](make_frame(400))).frame.shape == (400, 3)


def test_workbook_with_a_sheet_of_notes():
    frame = make_frame(20).round(3)
    target = io.BytesIO()
    with pd.ExcelWriter(target) as book:
        pd.DataFrame({"About": ["Daily values"]}).to_excel(book, sheet_name="About", index=False)
        frame.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
    table = read(target.getvalue())
    pd.testing.assert_frame_equal(table.frame, frame.reset_index(drop=True), check_exact=True)
    assert list(table.index) == list(frame.index)


def test_a_workbooks_own_numbers_are_never_thousands():
    table = read(workbook(A=[["a", "b"], [1.234, "0,5"], [2.345, "1,25"]]))
    assert table.frame.to_dict("list") == {"a": [1.234, 2.345], "b": [0.5, 1.25]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("   5.47e-01   8.7e+00\n   6.94e-01  -9.7e+00\n", {"V1": [0.547, 0.694], "V2": [8.7, -9.7]}),
        ("1,5;2,5\n3,5;4,5\n", {"V1": [1.5, 3.5], "V2": [2.5, 4.5]}),
        ("# a b\n3 2\n5 4\n", {"a": [3, 5], "b": [2, 4]}),
        ("a\tb\n1.234\t5\n2.345\t6\n", {"a": [1.234, 2.345], "b": [5, 6]}),
        ("a;b\n1,234;5\n2,345;6\n", {"a": [1.234, 2.345], "b": [5, 6]}),
        ("a;b\n1 234,5;1.234.567\n(2,5);3-\n", {"a": [1234.5, -2.5], "b": [1234567, -3]}),
        ("a,b\nTRUE,1.5D+01\nFALSE,2\n", {"a": [1, 0], "b": [15, 2]}),
        ("date,0706,0707\n2020-01-01,1.5,2\n2020-01-02,3,4\n", {"0706": [1.5, 3], "0707": [2, 4]}),
        (",0,1,2\n0,0.5,1,2\n1,1.5,3,4\n", {"0": [0.5, 1.5], "1": [1, 3], "2": [2, 4]}),
        ("# name: x\n# columns: 2\n 3 2\n 5 4\n", {"V1": [3, 5], "V2": [2, 4]}),
        ("a b\n# new logger\n3 2\n5 4\n", {"a": [3, 5], "b": [2, 4]}),
        ("#MM WSPD\n#mo m/s\n3 2\n5 4\n", {"MM": [3, 5], "WSPD": [2, 4]}),
        ("% clay,% sand\n3,2\n5,4\n", {"% clay": [3, 5], "% sand": [2, 4]}),
        ("2m,10m\n3,2\n5,4\n", {"2m": [3, 5], "10m": [2, 4]}),
        ("flow\n3.5\n5\n", {"flow": [3.5, 5]}),
        ("obs,index\n7,1\n9,2\n", {"obs": [7, 9], "index": [1, 2]}),
        ("débit,T(°C)\n1,2\n3,4\n".encode("cp1252"), {"débit": [1, 3], "T(°C)": [2, 4]}),
        ("débit,温度\n1,2\n3,4\n", {"débit": [1, 3], "温度": [2, 4]}),
    ],
)
def test_small_tables(content, expected):
    assert read(content).frame.to_dict("list") == expected


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("ID", ["7", "3"], [7, 3]),
        ("X", ["1", "2"], [1, 2]),
        ("lake", ["Erie", "Huron"], ["Erie", "Huron"]),
        ("date", ["01/02/2020", "01/03/2020"], ["01/02/2020", "01/03/2020"]),
        ("date", ["43831", "43832"], pd.to_datetime(["2020-01-01", "2020-01-02"])),
        ("month", ["2020-01", "2020-02"], pd.to_datetime(["2020-01-01", "2020-02-01"])),
        (
            "at",
            ["2020-03-29T01:00+01:00", "2020-03-29T03:00+02:00"],
            pd.date_range("2020-03-29T00Z", None, 2, "h"),
        ),
    ],
)
def test_columns_that_label_the_rows(name, cells, expected):
    table = read(f"{name},a,b\n{cells[0]},1,2\n{cells[1]},3,5\n")
    assert (table.index.name, list(table.index), list(table.frame)) == (name, list(expected), ["a", "b"])
    assert f"The column “{name}” labels the rows, and is not an input (data.csv)." in table.notes


def test_a_stray_decimal_comma_is_noted():
    table = read('a,b\n0.5,1\n"0,25",2\n')
    assert table.frame.a.tolist() == [0.5, 0.25]
    assert table.notes == ["Read commas as decimal marks (data.csv, line 3: “0,25”)."]


def test_dates_are_not_guessed():
    assert "whether the day or the month comes first" in read("d,a\n01/02/2020,1\n01/03/2020,2").notes[0]


def test_a_column_of_times_joins_its_dates():
    table = read("day time a\n13.01.2020 06:00 1\n13.01.2020 18:30 2")
    assert list(table.index) == [pd.Timestamp("2020-01-13 06:00"), pd.Timestamp("2020-01-13 18:30")]


def test_text_and_codes_for_gaps_are_noted():
    content = "a,flag,b\n1,ok,-9999\n2,ok,5\n"
    assert read(content).notes == [
        "Left out columns of text (data.csv: “flag”).",
        "Kept -9999 as a number, although it often marks a missing value (data.csv: “b”).",
    ]
    assert read(content, gap_codes=[-9999]).frame.b.isna().tolist() == [True, False]


@pytest.mark.parametrize("rows", [20, 400])
@pytest.mark.parametrize("at", [1, 2, 3, 15, -1])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2021-01-01,<0.1,1,1", "“<0.1” in the column “rain” is not a number"),
        ("2021-01-01,inf,1,1", "not a finite number"),
        ("2021-01-01,0,5,1,1", "5 cells"),
        ("2021-01-01,0.5.1,1,1", "not a number with the decimal mark"),
        ("soon,1,1,1", "not a date"),
    ],
)
def test_a_faulty_row_is_never_dropped(row, cause, at, rows):
    (problem,) = problems(read, with_row(make_frame(rows), at, row))
    assert problem.line == at % (rows + 1) + 1
    assert cause in problem.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('a,b\n"1,234",5\n"2,345",6\n', "line 2: “1,234” in the column “a” is ambiguous"),
        ("a;b\n1.234;5\n950;6\n", "line 2: “1.234” in the column “a” is ambiguous"),
        ("a,b\n1 mm,5\n2 cm,6\n", "another unit"),
        ("a b c\n1 2 3\n4 5 6\n7 8\n1 2 3\n", "line 4: The row has 2 cells"),
        ("flow\n1,5\n2,5\n3,1\n", "If commas are decimal marks"),
        ("a,a\n1,2\n", "More than one column is called “a”"),
        ("a,b\n", "no table of numbers"),
        (workbook(A=[["a", "b"], [1, 2]], B=[["a", "b"], [1, 2]]), "more than one table"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "XLSX",
)
def test_ambiguous_tables(content, cause):
    assert cause in str(problems(read, content)[0])
