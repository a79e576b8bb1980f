"""An uploaded dataset keeps its numbers, and is refused unless it can be benchmarked."""

import io

import numpy as np
import pandas as pd
import pytest

from benchmark_core.datasets.archive import Archive, write_archive
from benchmark_core.datasets.shared import read_shared_dataset
from tests.core.readers.saving import problems, zipped


def table(seed=0, columns=("rain", "Q.t-1", "noise", "flow"), rows=12):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, len(columns))), columns=list(columns))


def share(*tables, **details):
    texts = (each if isinstance(each, str) else each.to_csv(index=False) for each in tables)
    upload = zipped({f"lake/run{number}.csv": text for number, text in enumerate(texts, 1)})
    return read_shared_dataset(upload, "lake.zip", **{"name": "Lake", "relevant": "rain"} | details)


def written(dataset, number):
    return pd.read_csv(io.BytesIO(dataset.csv(number)), index_col="ID")


def test_facts_and_exact_numbers_in_the_order_of_the_file_names():
    tables = [table(seed) + 1e9 * (seed == 3) for seed in range(11)]
    dataset = share(*tables, relevant="q_t_1, rain", properties=["collinear"], description="A\0\r\nlake")
    info = dataset.info
    assert (info.n, info.k, info.p, info.replicates, info.output) == (12, 2, 3, 11, "flow")
    assert (info.properties, info.description) == (("collinear",), "A\\x00\nlake")
    assert dataset.relevant(11) == ("rain", "Q.t-1")
    for number, expected in enumerate(tables, 1):
        assert written(dataset, number).to_numpy().tolist() == expected.to_numpy().tolist()


def test_the_output_goes_last_and_labels_give_way_to_ids():
    dated = table().set_index(pd.date_range("2020-01-01", periods=12, name="date"))
    dataset = share(dated.to_csv(), table(1).iloc[:, ::-1].to_csv(sep=";", decimal=","), output="NOISE")
    assert dataset.csv(1).startswith(b"ID,rain,Q.t-1,flow,noise\n1,")
    assert written(dataset, 2).noise.tolist() == table(1).noise.tolist()
    assert any("“date” labels the rows" in note for note in dataset.notes)


def test_its_own_download_can_be_shared_again():
    dataset, download = share(table(0), table(1)), io.BytesIO()
    write_archive(download, dataset)
    with Archive(download) as archive:
        assert archive.info == dataset.info
    again = read_shared_dataset(download.getvalue(), "Lake.zip", name="Lake", relevant="rain")
    assert [again.csv(number) for number in (1, 2)] == [dataset.csv(number) for number in (1, 2)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("air temp", "holds a space"),
        ("a,b", "holds a space, comma"),
        ("a;b", "semicolon"),
        ("it's", "quotation mark"),
        ("a\x07", "control character"),
        ("=SUM(A1)", "formula"),
        ("-x", "formula"),
        ("＠x", "formula"),
        ("NA", "reserved"),
        ("None", "reserved"),
        ("id", "reserved"),
        ("12", "column number"),
        ("x" * 64, "longer than 63"),
        ("RAIN", "become one name"),
        ("Q.t.1", "become one name"),
        ("Q_t+1", "become one name"),
    ],
)
def test_names_that_would_not_survive_a_results_file(name, cause):
    (problem,) = problems(share, table(columns=("rain", "Q.t-1", name, "flow")))
    assert problem.file == "lake/run1.csv"
    assert cause in problem.message


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"relevant": " "}, "at least one true input"),
        ({"relevant": "rain Q.t-1 noise"}, "Every candidate is a true input"),
        ({"relevant": "flow"}, "is the output"),
        ({"relevant": "rian"}, "Did you mean “rain”?"),
        ({"output": "flows"}, "Did you mean “flow”?"),
        ({"properties": ["pretty"]}, "Unknown properties"),
        ({"name": "../x"}, "name must be"),
    ],
)
def test_faulty_details(details, cause):
    (problem,) = problems(share, table(), **details)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (table(1).drop(columns="noise"), "The columns differ from those of lake/run1.csv: “noise”"),
        (table(1).assign(site="A"), "Only numbers are allowed"),
        (table(1, rows=13), "13 rows, but 12"),
        (table(1, rows=3), "at least 10 rows"),
        (table(1, rows=0), "no table of numbers"),
        (table(1).assign(rain=[1, 2, None] * 4), "line 4: “rain” has no number here"),
        (table(1).assign(flow=1), "the same in every row"),
        (table(0), "a copy of an earlier one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faulty_replicates(second, cause):
    (problem,) = problems(share, table(0), second, table(2))
    assert problem.file == "lake/run2.csv"
    assert cause in str(problem)
