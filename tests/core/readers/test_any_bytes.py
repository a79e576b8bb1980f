"""Whatever is uploaded, a reader gives a sound result or an InputError, and text that can be stored."""

import json
import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark_core.datasets.shared import read_shared_dataset
from benchmark_core.problems import InputError
from benchmark_core.scoring import Selection
from benchmark_core.selections import read_records, read_selections, write_selections
from benchmark_core.tables.data import read_data_table
from tests.core.readers.saving import DATASETS, parts, results, workbook, zipped

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

WORDS = (
    "dataset replicate selected input seconds AR1 Miller x1 x.t.1 a b date time ID X year Total # NA - mm"
    " TRUE 0 1 2 30 -1 1.5 1,5 1.234 1,234 1.2.3 1e999 nan (2) 5% ² ٣ 20200101 43831 1600000000"
    " 99999999999999999999 2020-01-31 0000-00-00 9999-12-31T99:99+99 31/01/2020 01/02/20 1-Jan-2020 10:30"
    " [ ['x1'] \" ' = \0 \ud800"
)
cells = st.sampled_from(["", " ", "\n", *WORDS.split()])
headers = st.sampled_from(
    [["dataset", "replicate", "selected"], ["input", "dataset", "rep", "seconds"], ["date", "a"]]
)
rows = st.lists(cells, max_size=5) | headers | st.sampled_from([["AR1", "1", "x.t-1"], ["2020-01-02", "5"]])
tables = st.builds(
    lambda header, body: [*header, *body], st.lists(headers, max_size=1), st.lists(rows, max_size=7)
)
documents = st.recursive(
    cells | st.none() | st.booleans() | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(cells, inner, max_size=4),
    max_leaves=12,
)
records = st.lists(
    st.fixed_dictionaries({}, optional=dict.fromkeys(WORDS.split()[:5], documents)), max_size=3
)

BOOK = workbook(A=[["dataset", "replicate", "selected"], ["AR1", 1, "x.t-1"]])
ARCHIVE = zipped({"a.csv": "dataset,replicate,selected\nAR1,1,", "b.xlsx": BOOK})


def storable(texts):
    return all(text.isprintable() for text in texts)


def check_results(read):
    for each in read.selections:
        info = DATASETS[each.dataset]
        assert each.replicate in info.numbers
        assert set(each.selected) <= set(info.candidates)
        assert each.seconds is None or 0 <= each.seconds < math.inf
    assert storable(read.notes)


def check_table(table):
    assert not np.isinf(table.frame.to_numpy()).any()
    assert len(table.frame) == len(table.lines) == len(table.frame if table.index is None else table.index)
    assert storable([*table.notes, *table.frame.columns])


def attempt(check):
    try:
        check()
    except InputError as error:
        assert error.problems
        assert storable(map(str, error.problems))


def read_every_way(content):
    attempt(lambda: check_results(read_selections(content, "upload", DATASETS)))
    attempt(lambda: check_table(read_data_table(content, "upload")))
    attempt(lambda: read_shared_dataset(content, "upload", name="Mine", relevant="a").csv(1))


def damaged(content, at, patch):
    at %= len(content)
    return content[:at] + patch + content[at + len(patch) :]


@seeded
@given(st.binary(max_size=60))
def test_any_bytes(content):
    read_every_way(content)


@seeded
@given(tables, st.sampled_from(",;\t "), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_any_text_table(table, separator, encoding):
    read_every_way("\n".join(map(separator.join, table)).encode(encoding, "replace"))


@settings(seeded, max_examples=100)
@given(documents | records | tables)
def test_any_json(document):
    read_every_way(json.dumps(document).encode())
    attempt(lambda: check_results(read_records(document, DATASETS)))


@settings(seeded, max_examples=60)
@given(st.integers(0, 10**4), st.binary(min_size=1, max_size=4))
def test_any_damage_to_a_zip(at, patch):
    read_every_way(damaged(ARCHIVE, -at, patch))


@settings(seeded, max_examples=40)
@given(st.sampled_from(sorted(parts(BOOK))), st.integers(0, 10**4), st.sampled_from([b"9", b"x", b"<", b"-"]))
def test_any_damage_inside_a_workbook(name, at, patch):
    read_every_way(zipped(parts(BOOK) | {name: damaged(parts(BOOK)[name], at, patch)}))


def selections_of(info):
    names = st.lists(st.sampled_from(info.candidates), unique=True).map(tuple)
    seconds = st.none() | st.floats(0, allow_infinity=False)
    return st.builds(Selection, st.just(info.name), st.integers(1, 30), names, seconds)


@settings(seeded, max_examples=100)
@given(
    st.lists(
        st.one_of(*map(selections_of, DATASETS.values())),
        min_size=1,
        max_size=5,
        unique_by=lambda each: (each.dataset, each.replicate),
    )
)
def test_what_is_written_reads_back(selections):
    read = results(write_selections(selections))
    assert (read.selections, read.notes) == (selections, [])
