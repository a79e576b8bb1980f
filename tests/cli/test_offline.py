"""The commands that need no site, and what all commands share."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmark_core import DATASETS
from benchmark_core.cli.app import app
from benchmark_core.datasets.archive import Archive, write_archive
from benchmark_core.datasets.blind import round_sources, seed_digest

RESULTS = "dataset,replicate,selected\nAR1,1,x.t-1\nAR1,2,\n"
SEED = "ab" * 32


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"numpy", "httpx", "rich", "pandas"}),
        (["score", "results.csv"], {"httpx", "pandas", "scipy", "sklearn", "numba"}),
    ],
)
def test_a_command_imports_only_what_it_needs(words, unwanted):
    Path("results.csv").write_text(RESULTS)
    command = [sys.executable, "-X", "importtime", "-m", "benchmark_core.cli", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & unwanted


@pytest.mark.parametrize("command", [each.callback.__name__ for each in app.registered_commands])
def test_every_command_offers_json(ivs, command):
    assert "--json" in ivs(command, "--help").out


def test_datasets_lists_the_suite(ivs):
    assert [record["name"] for record in ivs("datasets", "--json").json] == list(DATASETS)
    assert ivs("datasets").out.splitlines()[1].split()[:5] == ["AR1", "500", "1", "15", "30"]


def test_download_generates_the_suite(ivs):
    [saved] = ivs("download", "miller", "--unzip", "--json").json
    with Archive(saved["path"]) as archive:
        assert Path("ivs-data/Miller/Miller_30.csv").read_bytes() == archive.csv(30)


def test_score_averages_the_replicates_present(ivs):
    Path("results.csv").write_text(RESULTS)
    report = ivs("score", "results.csv", "--json").json
    expected = {"dataset": "AR1", "replicates": 2, "sa": pytest.approx(0.65), "sa_c": 0.5, "sa_e": 1}
    assert report["datasets"] == [expected]
    assert ivs("score", "results.csv", "--gamma", 1, "--json").json["sa"] == 0.5
    assert "2 of the 780 replicates" in ivs("score", "results.csv").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["score", "absent.csv"], "absent.csv: No such file"),
        (["score", "."], "directory"),
        (["score", "results.csv", "--gamma", "nan"], "between 0 and 1"),
        (["score", "results.csv", "--data", "results.csv"], "not a dataset's ZIP"),
        (["score", "results.csv", "--data", "."], "holds no dataset"),
        (["download", "AR9_50"], "Did you mean AR9_500?"),
        (["datasets", "--track", "blind"], "IVS_SERVER"),
        (["datasets", "--server", "localhost:8000"], "http://"),
        (["submit", "results.csv"], "IVS_SERVER"),
    ],
)
def test_a_mistake_is_a_message_in_both_forms(ivs, words, message):
    Path("results.csv").write_text(RESULTS)
    ended = ivs(*words, "--json", code=1)
    assert message in ended.err
    assert message in ended.json["detail"]


def test_a_files_text_stays_text(ivs):
    Path("results.csv").write_text("dataset,replicate,selected\n[/red]\x1b[2J,1,x.t-1\n")
    message = ivs("score", "results.csv", code=1).err
    assert "line 2" in message
    assert "[/red]" in message
    assert "\x1b" not in message


def test_a_rebuilt_round_scores_what_its_blind_zip_only_checks(ivs):
    source = round_sources("R1", SEED)["R1-AR1"]
    with Path("blind.zip").open("wb") as file:
        checksum = write_archive(file, source, with_truth=False)
    Path("results.csv").write_text(f"dataset,replicate,selected\nR1-AR1,1,{source.relevant(1)[0]}\n")
    unscored = ivs("score", "results.csv", "--data", "blind.zip", "--json").json
    assert (unscored["sa"], unscored["datasets"], unscored["replicates"]) == (None, [], 1)

    rebuilt = ivs("rebuild", "R1", "--seed", SEED, "--sha256", seed_digest(SEED), "-d", "AR1", "--json").json
    assert rebuilt["datasets"][0]["checksum"] == checksum
    assert (rebuilt["seed_checked"], rebuilt["matches_site"]) == (True, None)
    assert ivs("score", "results.csv", "--data", "R1", "--json").json["sa"] == 1


def test_rebuild_refuses_a_seed_that_was_not_announced(ivs):
    ended = ivs("rebuild", "R1", "--seed", SEED, "--sha256", seed_digest("cd" * 32), code=1)
    assert "not the announced" in ended.err
    assert not Path("R1").exists()
