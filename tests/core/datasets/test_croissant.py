import hashlib
import json
from dataclasses import replace
from datetime import date

import mlcroissant
import pytest

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets.archive import write_archive
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.datasets.croissant import croissant
from benchmark_core.datasets.info import DatasetInfo

# Its names are awkward on purpose: two are also ids in the record.
SHARED = DatasetInfo(
    name="archive",
    family="Shared",
    n=10,
    k=1,
    candidates=("Q(t-1)", "débit/jour", "file", "<b>"),
    output="level[m]",
    licence="Free for research",
)


def described(info, download_url="http://127.0.0.1/download/", sha256="0" * 64):
    record = croissant(
        info,
        page_url="http://127.0.0.1/",
        download_url=download_url,
        sha256=sha256,
        published=date(2026, 1, 2),
    )
    return json.loads(json.dumps(record))


@pytest.mark.parametrize(
    "info",
    [DATASETS["AR1"], DATASETS["Kentucky"], round_sources("R1", "seed")["R1-Bank_fm"].info, SHARED],
    ids=lambda info: info.name,
)
def test_the_validator_has_no_error_and_no_warning(info, caplog):
    metadata = mlcroissant.Dataset(described(info)).metadata
    assert not metadata.issues.errors and not metadata.issues.warnings and not caplog.records
    assert [field.name for field in metadata.record_sets[0].fields] == ["file", "ID", *info.columns]


def test_a_croissant_loader_reads_the_download(tmp_path, monkeypatch):
    monkeypatch.setattr("mlcroissant._src.operation_graph.operations.extract.EXTRACT_PATH", tmp_path)
    source = suite_source("Miller")
    source.info = replace(source.info, replicates=2)
    path = tmp_path / "Miller.zip"
    with path.open("wb") as file:
        write_archive(file, source)

    record = described(source.info, str(path), hashlib.sha256(path.read_bytes()).hexdigest())
    rows = list(mlcroissant.Dataset(record, mapping={"archive": path}).records("first_replicate"))
    replicate = load_replicate("Miller", 1)
    assert [row["first_replicate/candidate_3"] for row in rows] == pytest.approx(list(replicate.X.x3))
    assert [row["first_replicate/output"] for row in rows] == pytest.approx(list(replicate.y))
