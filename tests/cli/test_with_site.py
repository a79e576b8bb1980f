"""The commands and the Take part page's examples, against a running site."""

import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from benchmark_core.cli.client import Client
from tests.support.environment import require_program

EXAMPLES = Path(__file__).parents[2] / "templates" / "examples"
RESULTS = "dataset,replicate,selected\n" + "".join(f"AR1,{number},x.t.1 x.t-2\n" for number in range(1, 31))


@pytest.fixture(scope="module")
def token(live_site):
    return live_site.add_user("terminal")


@pytest.fixture(autouse=True)
def signed_in(own_folder, live_site, token, monkeypatch):
    monkeypatch.setenv("IVS_SERVER", live_site.url)
    monkeypatch.setenv("IVS_TOKEN", token)
    Path("results.csv").write_text(RESULTS)


def printed_by(*command):
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_download_equals_what_is_generated_offline(ivs, monkeypatch):
    assert [record["name"] for record in ivs("datasets", "--json").json] == ["AR1", "AR9_70", "Miller"]
    ivs("download", "ar9_70", "--out", "fetched")
    assert "Did you mean Miller?" in ivs("download", "Miler", code=1).err
    monkeypatch.delenv("IVS_SERVER")
    ivs("download", "AR9_70", "--out", "made")
    assert Path("fetched/AR9_70.zip").read_bytes() == Path("made/AR9_70.zip").read_bytes()


def test_offline_scores_equal_the_sites_dry_run(ivs):
    ivs("download")  # this site has only a part of the suite
    offline = ivs("score", "results.csv", "--data", "ivs-data", "--json").json
    assert offline["notes"]
    assert offline == ivs("submit", "results.csv", "--check", "--json").json


def test_submit_waits_and_prints_the_scores_and_the_link(ivs):
    submit = ("submit", "results.csv", "--algorithm", "[bold]Two lags", "--ordered")
    printed = ivs(*submit).out
    entry = ivs(*submit, "--json").json
    assert (entry["algorithm"], entry["ordered"], entry["status"]) == ("[bold]Two lags", True, "scored")
    assert entry["scores"]["sa"] == pytest.approx(1 - 0.3 / 14)
    assert "SA 0.979" in printed
    assert printed.endswith(f"{entry['page_url']}\n")  # the repeat made no second entry
    with Client() as site:
        assert "[bold]Two lags" in [row["algorithm"] for row in site.leaderboard(dataset="AR1")]


def test_the_sites_refusals_say_what_to_do(ivs):
    assert "/account/" in ivs("submit", "results.csv", "--token", "wrong", code=1).err
    assert "still open" in ivs("rebuild", "R1", code=1).err
    Path("results.csv").write_text(RESULTS + "AR1,31,x.t-1\n")
    assert ivs("submit", "results.csv", code=1).err.count("line 32") == 1


def test_the_page_shows_the_examples_unchanged(live_site):
    page = httpx.get(f"{live_site.url}/take-part/", trust_env=False).text
    blocks = [html.unescape(block) for block in re.findall(r"<code>([^<]*)</code></pre>", page)]
    assert f"export IVS_SERVER={live_site.url}\n" in blocks[0]
    assert {example.read_text() for example in EXAMPLES.glob("*.*")} <= set(blocks)


def test_the_python_example_earns_a_rank(live_site):
    sa, _ = printed_by(sys.executable, EXAMPLES / "take_part.py").split()
    [row] = [row for row in live_site.get("leaderboard/")["results"] if "(Python)" in row["algorithm"]]
    assert row["rank"] >= 1
    assert row["sa"] == pytest.approx(float(sa))


def test_the_curl_example_is_checked_and_scored(live_site):
    require_program("curl")
    report, entry = map(json.loads, printed_by(require_program("sh"), EXAMPLES / "take_part.sh").splitlines())
    assert report["sa"] == pytest.approx(1 - 0.3 / 14)
    assert live_site.finished(entry["url"])["scores"]["sa"] == pytest.approx(report["sa"])
