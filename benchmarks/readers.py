"""Reading results files, data tables and shared datasets, at their usual size and far above it."""

import io
import json
import zipfile
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.datasets.shared import read_shared_dataset
from benchmark_core.selections import read_selections
from benchmark_core.tables.data import read_data_table
from benchmarks.report import best_time, print_table

NAMES = tuple(f"x.t-{lag}" for lag in range(1, 41))


def _results(n_datasets: int) -> tuple[dict[str, DatasetInfo], pd.DataFrame]:
    rng = np.random.default_rng(n_datasets)
    names = [f"D{number}" for number in range(n_datasets)]
    infos = {
        name: DatasetInfo(name=name, family="", n=1, k=1, candidates=NAMES, output="y") for name in names
    }
    rows = [
        (name, replicate, rng.choice(NAMES, 5, replace=False).tolist(), round(rng.exponential(), 3))
        for name in names
        for replicate in range(1, 31)
    ]
    return infos, pd.DataFrame(rows, columns=["dataset", "replicate", "selected", "seconds"])


def _saved(table: pd.DataFrame) -> Iterator[tuple[str, int, bytes]]:
    joined = table.assign(selected=table.selected.str.join(" "))
    long = table.explode("selected").rename(columns={"selected": "input"})
    yield "CSV", len(table), joined.to_csv(index=False).encode()
    yield "CSV, long form", len(long), long.to_csv(index=False).encode()
    yield (
        "CSV, printed lists, decimal commas",
        len(table),
        table.to_csv(sep=";", decimal=",").encode("utf-16"),
    )
    yield "JSON", len(table), json.dumps(table.to_dict("records")).encode()
    workbook = io.BytesIO()
    joined.to_excel(workbook, index=False)
    yield "XLSX", len(table), workbook.getvalue()


def results_rows() -> Iterator[tuple[object, ...]]:
    for n_datasets in (26, 260, 1040):
        infos, table = _results(n_datasets)
        for form, rows, content in _saved(table):
            seconds = best_time(partial(read_selections, content, "results", infos), 2)
            yield form, f"{rows:,}", 1e3 * seconds, 1e6 * seconds / rows


def _table(rows: int, columns: int, seed: int = 0) -> pd.DataFrame:
    values = np.random.default_rng(seed).normal(size=(rows, columns)).round(5)
    return pd.DataFrame(values, columns=[f"x{number}" for number in range(columns)])


def _with_pandas(content: bytes, options: dict) -> None:
    pd.read_csv(io.BytesIO(content), **options)


def table_rows() -> Iterator[tuple[object, ...]]:
    for rows in (4_000, 40_000):
        table = _table(rows, 160)
        clean = table.to_csv(index=False).encode()
        dated = table.mask(table > 2.3).set_index(pd.date_range("1900-01-01", periods=rows, name="date"))
        for form, content, options in (
            ("clean", clean, {}),
            ("dates, 1% gaps", dated.to_csv().encode(), {"parse_dates": ["date"]}),
            ("decimal commas", clean.replace(b",", b";").replace(b".", b","), {"sep": ";", "decimal": ","}),
            ("a total below the table", clean + b"Total" + b",0" * 159, {"nrows": rows}),
        ):
            ours = best_time(partial(read_data_table, content, "data.csv"), 2)
            theirs = best_time(partial(_with_pandas, content, options), 2)
            yield form, f"{rows:,} x 160", ours, theirs, ours / theirs


def shared_rows() -> Iterator[tuple[object, ...]]:
    for rows, columns in ((500, 16), (5_000, 16), (4_000, 80)):
        upload = io.BytesIO()
        with zipfile.ZipFile(upload, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number in range(30):
                archive.writestr(f"{number}.csv", _table(rows, columns, number).to_csv(index=False))
        read = partial(read_shared_dataset, upload.getvalue(), "upload.zip", name="Mine", relevant="x1")
        yield f"30 of {rows:,} x {columns}", upload.tell() / 1e6, best_time(read, 1)


def main() -> None:
    print_table("Reading a results file (CPU time)", ["Form", "Rows", "ms", "µs a row"], results_rows())
    header = ["Form", "Size", "IVS Bench", "pandas, told the format", "Ratio"]
    print_table("Reading a data table (CPU seconds)", header, table_rows())
    print_table("Checking a shared dataset", ["Replicates", "ZIP, MB", "CPU seconds"], shared_rows())


if __name__ == "__main__":
    main()
