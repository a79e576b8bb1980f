"""A blind round from download to rebuild, and a shared dataset, on a site that these tests may change."""

import io
import shutil
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from benchmark_core.datasets.archive import Archive
from tests.support.live import LiveSite, wait_for

EXAMPLE = Path(__file__).parents[2] / "templates" / "examples" / "my_method.py"
RUN = ("run", "my_method:select", "--jobs", "1", "--json")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("tracks"), datasets="AR9_70") as site:
        site.start("--no-reference-runs", "--workers=1")
        site.token = site.add_user("entrant")
        yield site.wait_until_built()


@pytest.fixture(autouse=True)
def signed_in(own_folder, site, monkeypatch):
    monkeypatch.setenv("IVS_SERVER", site.url)
    monkeypatch.setenv("IVS_TOKEN", site.token)
    shutil.copy(EXAMPLE, ".")


def test_a_blind_round_from_download_to_rebuild(ivs, site):
    [saved] = ivs("download", "AR9_70", "--track", "blind", "--json").json
    with Archive(saved["path"]) as archive:
        assert (archive.info.name, archive.has_truth) == ("R1-AR9_70", False)
    run = ivs(*RUN, "--track", "blind").json
    assert (run["finished"], run["scores"]["sa"]) == (30, None)
    offline = ivs("score", "results.csv", "--data", "ivs-data", "--json").json
    assert offline == ivs("submit", "results.csv", "--check", "--json").json
    assert "Overall: SA 0." in ivs("submit", "results.csv").out
    announced = site.get("collections/R1/")["seed_sha256"]

    site.close_round()
    rebuilt = ivs("rebuild", "R1", "--sha256", announced, "--json").json
    assert (rebuilt["seed_checked"], rebuilt["matches_site"]) == (True, True)
    offline = ivs("score", "results.csv", "--data", "R1", "--json").json
    assert offline == ivs("submit", "results.csv", "--check", "--json").json
    assert ivs(*RUN, "--data", "R1").json["scores"]["sa"] == offline["sa"] > 0.3

    site.python("Dataset.objects.filter(name='R1-AR9_70').update(checksum='0' * 64)")
    assert "differs from the site's R1-AR9_70 (data)" in ivs("rebuild", "R1", code=1).err


def test_a_shared_dataset_is_found_by_its_name(ivs, site):
    upload = io.BytesIO()
    with ZipFile(upload, "w") as archive:
        for number in (1, 2):
            table = pd.DataFrame(np.random.default_rng(number).normal(size=(60, 5)), columns=list("abcde"))
            archive.writestr(f"creek_{number}.csv", table.eval("flow = a + b").to_csv(index=False))
    details = {
        "name": "Creek",
        "relevant": "a b",
        "output": "flow",
        "description": "A sum.",
    }
    reply = site.api(
        "POST", "contributions/", site.token, data=details, files={"file": ("creek.zip", upload)}
    )
    assert reply.status_code == 202, reply.text
    wait_for(lambda: site.get(reply.json()["url"], site.token)["status"] != "being checked")
    site.python("from ivsweb.sharing.services import approve; approve(Contribution.objects.get())")

    assert [each["dataset"] for each in ivs("download", "--track", "shared", "--json").json] == ["Creek"]
    scores = ivs(*RUN, "--dataset", "Creek").json["scores"]
    assert scores["sa"] == pytest.approx(0.7 + 0.3 * 2 / 3)
    assert ivs("submit", "results.csv", "--json").json["scores"]["sa"] == pytest.approx(scores["sa"])
