"""However a results file was saved, it gives what the clean file gives."""

import json

import pandas as pd
import pytest

from benchmark_core.scoring import Selection
from benchmark_core.selections import read_records, write_selections
from tests.core.readers.saving import DATASETS, results, workbook, zipped

EXPECTED = [
    Selection("AR1", 1, ("x.t-4", "x.t-1"), 0.8),
    Selection("AR1", 2, (), 12.5),
    Selection("Miller", 30, ("x3",), None),
]
HEADER = "dataset,replicate,selected,seconds\n"
CLEAN = HEADER + "AR1,1,x.t-4 x.t-1,0.8\nAR1,2,,12.5\nMiller,30,x3,\n"
LONG = "dataset,replicate,input,seconds\nAR1,1,x.t-4,0.8\nAR1,2,,12.5\nMiller,30,x3,\nAR1,1,x.t-1,0.8\n"
RECORDS = [vars(each) | {"selected": list(each.selected)} for each in EXPECTED]
FRAME = pd.DataFrame(RECORDS)
CELLS = [
    HEADER.strip().split(","),
    ["AR1", 1, "x.t-4 x.t-1", 0.8],
    ["AR1", 2.0, None, 12.5],
    ["Miller", "30", "x3"],
]
R_ROWS = '"1","AR1",1,"x.t.4 x.t.1",0.8\n"2","AR1",2,NA,12.5\n"3","Miller",30,"x3",NA\n'
R_HEADER = '"dataset","replicate","selected","seconds"\n'
ACCENTED = "Résultats de l’été – 5 €\n" + CLEAN

SAVED = {
    "long form": LONG,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace("0.8", "0,8").replace("12.5", "12,5"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": ACCENTED.replace(",", "\t").encode("utf-16"),
    "Windows-1252": ACCENTED.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "titles": 'My results, final\n\n"Run on; Monday",,,\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "a million empty rows": CLEAN + ",,,\n" * 1_048_000,
    "padding": CLEAN.replace(",", " ,\u00a0 "),
    "upper case": CLEAN.upper(),
    "extra and moved columns": FRAME.assign(who="me").iloc[:, ::-1].to_csv(index=False),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "replicate spellings": CLEAN.replace(",1,", ",01,").replace(",2,", ",2.0,"),
    "R write.csv": '"",' + R_HEADER + R_ROWS,
    "R write.csv2": ('"",' + R_HEADER + R_ROWS)
    .replace(",", ";")
    .replace("0.8", "0,8")
    .replace("12.5", "12,5"),
    "R list column": '"",' + R_HEADER + R_ROWS.replace('"x.t.4 x.t.1"', 'c("x.t.4", "x.t.1")'),
    "R write.table": (R_HEADER + R_ROWS).replace(",", " "),
    "pandas to_csv": FRAME.to_csv(),
    "pandas to_json": FRAME.to_json(),
    "pandas to_json by index": FRAME.to_json(orient="index"),
    "pandas to_json split": FRAME.to_json(orient="split"),
    "JSON": json.dumps(RECORDS, indent=2),
    "JSON lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON as posted": json.dumps({"algorithm": "Mine", "selections": RECORDS}),
    "JSON columns": json.dumps(FRAME.to_dict("list")),
    "JSON with boxed scalars": json.dumps([r | {"dataset": [r["dataset"]]} for r in RECORDS]),
    "units, comments and a total": CLEAN.replace("s\n", "s\n,,,(s)\n# AR first\n", 1) + "Total,,,13.3\n",
    "files joined end to end": CLEAN.replace("Miller", HEADER + "Miller"),
    "a repeated row": CLEAN + "AR1,1,x.t-1 x.t-4,0.9\n",
    "XLSX": workbook(About=[["Read me"]], hidden=[CELLS[0], ["AR1", 9]], Results=[["Title"], [], *CELLS]),
    "ZIP from a Mac": zipped(
        {
            "out/": "",
            "out/.DS_Store": b"\0\1",
            "__MACOSX/out/._a.csv": b"\0\5",
            "out/README.txt": "Our results",
            "out/plot.png": b"\x89PNG\0",
            "out/a.csv": HEADER + "AR1,1,x.t-4 x.t-1,0.8",
            "out/b.json": json.dumps(RECORDS[1]),
            "out/c.xlsx": workbook(Sheet=[CELLS[0], CELLS[3]]),
        }
    ),
}


def test_the_clean_file_needs_no_note():
    read = results(CLEAN)
    assert (read.selections, read.notes) == (EXPECTED, [])
    assert write_selections(EXPECTED) == CLEAN


@pytest.mark.parametrize("way", SAVED)
def test_same_result(way):
    assert results(SAVED[way]).selections == EXPECTED


def test_parsed_records():
    assert read_records(RECORDS, DATASETS).selections == EXPECTED


@pytest.mark.parametrize(
    "cell",
    [
        "x.t-4,x.t-1",
        "x.t-4; x.t-1;",
        "x_t_4 X_T_1",
        "x.t-4\nx.t-1",
        "x.t-4 x.t-1 x.t.4",
        "['x.t-4', 'x.t-1']",
        "['x.t-4' 'x.t-1']",
        "[x.t-4, x.t-1]",
        "('x.t-4', 'x.t-1')",
        "{'x.t-4','x.t-1'}",
        'c("x.t.4", "x.t.1")',
        "[np.str_('x.t-4'), np.str_('x.t-1')]",
        "array(['x.t-4', 'x.t-1'], dtype=object)",
        "Index(['x.t-4', 'x.t-1'], dtype='str')",
    ],
)
def test_lists_in_a_cell(cell):
    content = pd.DataFrame([RECORDS[0] | {"selected": cell}]).to_csv()
    assert results(content).selections == EXPECTED[:1]


@pytest.mark.parametrize(
    "cell", ["", "NA", "nan", "[]", "()", "c()", "character(0)", "set()", "list()", "None"]
)
def test_empty_selections(cell):
    assert results(f"{HEADER}AR1,2,{cell},12.5").selections == EXPECTED[1:2]


@pytest.mark.parametrize(
    "cell",
    [
        "Q(t-1) 2m_temp débit rain[mm] for",
        "Q.t.1. X2m_temp débit rain.mm. for.",
        "Q_t_1_ x2m_temp d_bit rain_mm_ xFor",
        "\"['Q(t-1)', '2m_temp', 'de\u0301bit', 'rain[mm]', 'for']\"",
    ],
)
def test_awkward_names_of_a_shared_dataset(cell):
    (selection,) = results(f"{HEADER}r1_lake,1,{cell},").selections
    assert (selection.dataset, selection.selected) == ("R1-Lake", DATASETS["R1-Lake"].candidates)


def test_unquoted_commas_in_the_last_column_are_names():
    read = results("dataset,replicate,selected\nMiller,1,x1,x2\nMiller,2,x3")
    assert [each.selected for each in read.selections] == [("x1", "x2"), ("x3",)]
    assert "past the last column" in read.notes[0]


def test_a_missing_replicate_stays_missing():
    assert [each.replicate for each in results(HEADER + "AR1,1,,\n,,,\nAR1,3,,").selections] == [1, 3]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Title\n" + CLEAN, "Skipped a row above the header (results.csv, line 1: “Title”)."),
        (
            CLEAN.replace("x.t-4", "x.t.4"),
            "Respelled an input's name (results.csv, line 2: “x.t.4” as “x.t-4”).",
        ),
        (CLEAN.replace("x3", "x3 x3"), "Counted a repeated input once (results.csv, line 4)."),
        (CLEAN.replace("2,,", "2,NA,"), "Read “NA” as an empty selection (results.csv, line 3)."),
        (CLEAN.replace("seconds", "time"), "Ignored extra columns (results.csv, line 1: “time”)."),
        (
            CLEAN + "AR1,3",
            "Read a row that ends before its inputs as an empty selection (results.csv, line 5).",
        ),
        (CLEAN + "#\n" * 2000, "Skipped a comment (2,000 times, first at results.csv, line 5: “#”)."),
        (LONG + "AR1,1,,", "Ignored a blank input in a replicate that has other rows (results.csv, line 6)."),
        (
            LONG + "AR1,1,x.t-9,0.1",
            "Kept no time for a replicate whose rows give different seconds (results.csv, line 2).",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_reinterpreted_in_silence(content, note):
    assert results(content).notes == [note]


def test_written_cells_are_never_formulas():
    lines = write_selections([Selection("=A1", 1, ("-x", "y")), Selection("B", 1, ("@x",))]).splitlines()
    assert lines[1:] == ["'=A1,1,'-x y,", "B,1,'@x,"]
