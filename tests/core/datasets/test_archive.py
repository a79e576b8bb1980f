import hashlib
import io
import json
import time
from contextlib import suppress
from dataclasses import replace
from zipfile import ZipFile

import pytest

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets import zips
from benchmark_core.datasets.archive import Archive, write_archive, write_bundle
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.problems import InputError


def zipped(source, **options):
    file = io.BytesIO()
    write_archive(file, source, **options)
    return file


def shortened(source):
    source.info = replace(source.info, replicates=2)
    return source


def members(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezipped(files):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def test_an_archive_gives_back_its_source(tmp_path):
    path = tmp_path / "Miller.zip"
    with path.open("wb") as file:
        checksum = write_archive(file, suite_source("Miller"))

    files = members(path)
    tables = [f"Miller_{number:02}.csv" for number in range(1, 31)]
    assert list(files) == [*tables, "metadata.json", "README.txt"]
    assert checksum == hashlib.sha256(b"".join(files[name] for name in tables)).hexdigest()
    with Archive(path) as archive:
        assert (archive.info, archive.checksum, archive.has_truth) == (DATASETS["Miller"], checksum, True)
        assert archive.replicate(30).X.equals(load_replicate("Miller", 30).X)
        assert archive.replicate(30).relevant == ("x1", "x2")
        assert zipped(archive).getvalue() == path.read_bytes()
        with pytest.raises(InputError, match="replicates 1 to 30, not 31"):
            archive.replicate(31)


def test_the_bytes_do_not_depend_on_the_clock(monkeypatch):
    today = zipped(suite_source("Miller")).getvalue()
    monkeypatch.setattr(time, "time", lambda: 4e9)
    assert zipped(suite_source("Miller")).getvalue() == today


def test_the_readme_carries_the_truth_and_the_credits():
    readme = " ".join(members(zipped(shortened(suite_source("Kentucky"))))["README.txt"].decode().split())
    for fact in ["Qt.t-1 Qt.t-2 Ert.t Ert.t-1", "stand-in", "CAMELS-US", "US Geological Survey", "CC BY 4.0"]:
        assert fact in readme


def test_without_the_truth_nothing_but_the_tables_depends_on_the_seed():
    texts = set()
    for seed in ("one seed", "another"):
        file = zipped(shortened(round_sources("R1", seed)["R1-NL_70"]), with_truth=False)
        archive, files = Archive(file), members(file)
        assert not archive.has_truth and archive.replicate(1).relevant == ()
        assert json.loads(files["metadata.json"])["relevant"] is None
        texts.add((files["metadata.json"] + files["README.txt"]).replace(archive.checksum.encode(), b""))
    assert len(texts) == 1


def test_each_replicate_keeps_its_own_truth():
    source = round_sources("R1", "seed")["R1-NL_70"]
    archive = Archive(zipped(source))
    assert all(archive.relevant(number) == source.relevant(number) for number in source.info.numbers)


def test_a_bundle_holds_every_datasets_files_in_a_folder(monkeypatch):
    monkeypatch.setattr(zips, "CHUNK_BYTES", 1000)
    archives = {name: zipped(suite_source(name)) for name in ("NL_70", "Miller")}
    bundle = io.BytesIO()
    write_bundle(bundle, archives.items())

    files = members(bundle)
    assert Archive(archives["Miller"]).checksum in files.pop("README.txt").decode()
    assert files == {
        f"{name}/{member}": content
        for name, file in archives.items()
        for member, content in members(file).items()
    }


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"metadata.json": None}, "no item named 'metadata.json'"),
        ({"metadata.json": b"{"}, "line 1"),
        ({"metadata.json": b"{}"}, "checksum"),
        ({"metadata.json": b"[]"}, "damaged"),
        ({"Miller_02.csv": None}, "no item named 'Miller_02.csv'"),
        ({"Miller_01.csv": b"ID,x1,x2,x3,y\n1,2,3,four,5\n"}, "four"),
        ({"Miller_01.csv": b"ID,a,y\n1,2,3\n"}, "columns of replicate 1"),
        ({"Miller_01.csv": b"ID,x1,x2,x3,y\n1,2,3,4,5\n"}, "has 1 rows, not 200"),
    ],
)
def test_an_altered_archive_is_refused_with_the_cause(changes, cause):
    files = members(zipped(shortened(suite_source("Miller")))) | changes
    with pytest.raises(InputError, match=cause):
        Archive(rezipped({name: content for name, content in files.items() if content})).replicate(1)


def test_a_broken_download_is_named(tmp_path):
    path = tmp_path / "Miller.zip"
    path.write_bytes(zipped(suite_source("Miller")).getvalue()[:5000])
    with pytest.raises(InputError, match=r"Miller\.zip is damaged .* Download it again"):
        Archive(path)
    with pytest.raises(FileNotFoundError):
        Archive(tmp_path / "absent.zip")


def test_a_flipped_byte_is_refused_or_harmless():
    source = shortened(suite_source("Miller"))
    good, table = zipped(source).getvalue(), source.csv(1)
    for place in [*range(60), *range(60, len(good), 37), *range(len(good) - 260, len(good))]:
        bad = bytearray(good)
        bad[place] ^= 0xFF
        with suppress(InputError):
            archive = Archive(io.BytesIO(bad))
            assert (archive.info, archive.csv(1)) == (source.info, table)
