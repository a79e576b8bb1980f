import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark_core.exports import Table, bibtex
from benchmark_core.exports.latex import escape


def read_csv(table):
    return list(csv.reader(io.StringIO(table.to_csv(), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1"])
def test_formulas_stay_text_in_cells_and_headings_while_numbers_stay_numbers(text):
    assert read_csv(Table([text, "gap"], [[text, -0.5]])) == [[f"'{text}", "gap"], [f"'{text}", "-0.5"]]


def test_csv_and_json_keep_every_character_and_digit():
    table = Table(["name", "sa", "rank"], [['a,"b"\né', 1 / 3, None]], {"gamma": 0.7})
    assert read_csv(table)[1] == ['a,"b"\né', repr(1 / 3), ""]
    assert json.loads(table.to_json()) == {
        "gamma": 0.7,
        "rows": [{"name": 'a,"b"\né', "sa": 1 / 3, "rank": None}],
    }


def test_latex():
    rows = [["[A] & b_1", 0.5, 1e-9, 7], ["B", None, 0.0, 8]]
    table = Table(
        ["algorithm", "sa", "p_holm", "entry"], rows, {"note": "a\nb"}, ["algorithm", "sa", "p_holm"]
    )
    assert table.to_latex().splitlines() == [
        r'% note: "a\nb"',
        r"\begin{tabular}{lrr}",
        r"\hline",
        r"Algorithm & SA & $p$ (Holm) \\",
        r"\hline",
        r"{[}A{]} \& b\_1 & $0.500$ & $<0.001$ \\",
        r"B & -- & $0.000$ \\",
        r"\hline",
        r"\end{tabular}",
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("\\{}$&#^_~%[]*\n\rinput "))
def test_no_latex_syntax_survives_escaping(text):
    rest = re.sub(r"\\text[a-z]+\{\}|\\[&%$#_]|\{[][*]\}", "", escape(text))
    assert set(rest) <= set("input ")


def test_bibtex_keeps_its_braces_balanced():
    record = bibtex("a b}", title="}, x = {", author="me and you", year=2027, url="http://h/1/", note="100%")
    assert record.splitlines()[:3] == [
        "@misc{a-b-,",
        "  author = {{me and you}},",
        r"  title = {{\textbraceright{}, x = \textbraceleft{}}},",
    ]
    assert record.count("{") == record.count("}")
