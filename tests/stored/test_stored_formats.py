"""What a released version stored opens, whole, in this one."""

import hashlib
import json
import tarfile
from pathlib import Path

import pytest

from tests.support.live import PASSWORD, LiveSite
from tests.support.samples import shared_zip

SAMPLES = sorted(Path(__file__).parent.glob("format-*.tar.xz"))


def assert_holds(now, then, place):
    """A reply may gain fields, but it must keep every one that it had."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(now[name], value, f"{place} {name}")
    elif isinstance(then, list):
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place} {index}")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), place


def test_the_first_format_has_its_sample():
    assert "format-1.tar.xz" in [sample.name for sample in SAMPLES]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_stored_data_folder_opens_whole(sample, tmp_path):
    with tarfile.open(sample) as archive:
        archive.extractall(tmp_path, filter="data")
    record = json.loads((tmp_path / "record.json").read_text())
    token = record["token"]

    with LiveSite(tmp_path) as site:
        site.start("--no-reference-runs")
        assert site.finished(f"submissions/{record['unscored']}/")["scores"]["sa"] == 1
        site.api("DELETE", f"submissions/{record['unscored']}/", token).raise_for_status()

        for path, then in record["answers"].items():
            assert_holds(json.loads(site.api("GET", path, token).text.replace(site.url, "")), then, path)
            if "download_url" in then:
                content = site.api("GET", then["download_url"], token).content
                assert hashlib.sha256(content).hexdigest() == then["sha256"]
        for path, then in record["selections"].items():
            assert site.api("GET", path, token).text == then

        site.close_round()
        promised = record["answers"]["collections/R2/"]["seed_sha256"]
        assert hashlib.sha256(site.get("collections/R2/")["seed"].encode()).hexdigest() == promised
        checks = f"User.objects.get(username='keeper').check_password({PASSWORD!r})"
        checks += f", Contribution.objects.get().upload.size == {len(shared_zip())}"
        assert site.python(f"print({checks})") == "True True"
