"""What is wrong or ambiguous in a results file gets its line and its cause."""

import json
from collections.abc import Mapping

import pytest

from benchmark_core.selections import read_records, read_selections
from benchmark_core.tables.limits import MAX_NOTES, MAX_PROBLEMS
from tests.core.readers.saving import DATASETS, problems, results, workbook, zipped

START = "dataset,replicate,selected,seconds\nAR1,1,x.t-1,\n"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Miler,1,x1,", "Unknown dataset “Miler”. Did you mean “Miller”?"),
        (",2,x.t-1,", "The dataset is blank"),
        ("AR1,2,xt-12,", "Unknown input “xt-12” for AR1. Did you mean “x.t-12”?"),
        ("AR1,2,x.t+1,", "Unknown input “x.t+1”"),
        ("Miller,2,-x1,", "Unknown input “-x1”"),
        ("Miller,2,x1 NA,", "Unknown input “NA”"),
        ("Miller,2,['x1' ... 'x3'],", "Unknown input “...”"),
        ("AR1,2,x_t,", "is the output of AR1"),
        ("AR1,2,ID,", "numbers the rows"),
        ("AR1,2,1 4 9,", "column number"),
        ('AR1,2,"c(1, 4)",', "column number"),
        ("AR1,2,[ True False],", "column number or a mask"),
        ("AR1,31,,", "out of range: AR1 has replicates 1 to 30"),
        ("AR1,0,,", "Count from 1"),
        ("AR1,1.5,,", "not a whole number"),
        ("AR1,,,", "The replicate is blank"),
        ("AR1,1,x.t-2,", "also at line 2, and the two disagree on “x.t-1”, “x.t-2”"),
        ("AR1,1,,", "disagree"),
        ("AR1,2,x.t-1,x.t-2,0.5", "The row has 5 cells and the header 4"),
        ("AR1,2,x.t-1,x.t-2", "“x.t-2” in the column “seconds” is not a number"),
        ("AR1,2,,-1", "cannot be negative"),
        ("AR1,2,,inf", "not a finite number"),
        ("AR1,2,,1e999", "not a finite number"),
        ("AR1,2,,1_0", "not a number"),
        ("AR1,2,,5 min", "not a plain number"),
        ('AR1,2,,"1,234"', "ambiguous"),
        ('AR1,2,"x.t-1,\nAR1,3,,', "never closed"),
    ],
)
def test_line_and_cause(row, cause):
    (problem,) = problems(results, START + row)
    assert (problem.file, problem.line) == ("results.csv", 3)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("dataset,replicate,selected\n", "no results below it"),
        ("AR1,1,x.t-1\n", "Found no table of results"),
        (
            "dataset,replicate,chosen\nAR1,1,x.t-1",
            "no selected column among “dataset”, “replicate”, “chosen”",
        ),
        ("dataset,replicate,input,selected\nAR1,1,x.t-1,TRUE", "both a selected and an input column"),
        ("dataset,replicate,selected,Selected\nAR1,1,,", "more than one selected column"),
        ("AR1,2,x.t-1,\n" + START, "stands above the header"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Save it as CSV"),
        (zipped({"a.csv": START})[:-30], "damaged"),
        (zipped({"a.py": ""}), "holds no CSV"),
        (zipped({"a.csv": START, "b.xls": "x"}), "cannot be read"),
        (workbook(A=[["dataset", "replicate", "selected"], ["AR1", 1, "=D9"]]), "formula in C2 has no value"),
        ('[{"dataset": "AR1",\n"replicate": 1,]', "line 2: This is not valid JSON"),
        ('[{"dataset": "AR1", "dataset": "Miller"}]', "twice"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_faulty_files(content, cause):
    (problem,) = problems(results, content)
    assert cause in str(problem)


def test_all_problems_come_at_once_in_the_order_of_lines():
    found = problems(results, START + "AR1,2,,soon\nAR1,99,x,\n\nAR2,1,,")
    assert [problem.line for problem in found] == [3, 4, 4, 6]


def test_problems_and_notes_stop_at_a_cap():
    found = problems(results, START + "".join(f"AR1,2,name{number},\n" for number in range(5000)))
    assert len(found) == MAX_PROBLEMS + 1
    assert "stopped" in found[-1].message
    files = {f"{n}.csv": f"dataset{'_' * n},rep{'_' * n},selected\nAR1,1," for n in range(55)}
    assert len(results(zipped(files)).notes) == MAX_NOTES + 1


def test_one_slip_on_every_replicate_is_told_once():
    rows = "".join(f"Miller,{number},x4,\n" for number in range(1, 31))
    assert [problem.line for problem in problems(results, START + rows)] == [3]


def test_two_long_files_on_one_replicate_are_not_merged():
    header = "dataset,replicate,input\n"
    (problem,) = problems(
        results, zipped({"new.csv": header + "Miller,1,x1", "old.csv": header + "Miller,1,x2"})
    )
    assert str(problem).startswith("old.csv, line 2: Miller replicate 1 is also at new.csv, line 2")


def test_a_record_without_names_is_not_an_empty_selection():
    records = [{"dataset": "AR1", "replicate": 1, "selected": []}, {"dataset": "AR1", "replicate": 2}]
    (problem,) = problems(read_records, records, DATASETS)
    assert problem.message.startswith("Record 2: The names are missing")


@pytest.mark.parametrize("records", [None, 5, "text", [], [1], {}, [{"dataset": {"a": 1}}]])
def test_records_of_the_wrong_shape(records):
    assert problems(read_records, records, DATASETS)


def test_messages_can_be_stored_and_printed():
    record = {"dataset": "AR1", "replicate": 1, "selected": "a\0\ud800\x1b"}
    (problem,) = problems(results, json.dumps([record]), "b\0\udc80.json")
    assert str(problem) == r"b\x00\udc80.json: Record 1: Unknown input “a\x00\ud800\x1b” for AR1."


class Watched(Mapping):
    def __init__(self):
        self.asked = []

    def __getitem__(self, name):
        self.asked.append(name)
        return DATASETS[name]

    def __iter__(self):
        self.asked.append("all")
        return iter(DATASETS)

    def __len__(self):
        return len(DATASETS)


def test_datasets_are_looked_up_lazily():
    read_selections((START + "AR1,2,,").encode(), "a.csv", datasets := Watched())
    assert datasets.asked == ["AR1"]
    problems(read_selections, (START + "A,1,,\nB,1,,\nC,1,,").encode(), "a.csv", datasets := Watched())
    assert datasets.asked == ["AR1", "A", "all"]
