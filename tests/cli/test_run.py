"""`ivs run`, with real worker processes."""

import csv
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from benchmark_core import load_replicate
from benchmark_core.cli.run.journal import Journal
from benchmark_core.selectors.running import replicate_seed, run_selector
from tests.support.live import wait_for

AR1 = ("--dataset", "AR1", "--jobs", "1", "--json", "--replicates")

# Each call takes the next line of the plan, so that a test decides what happens on which replicate.
SCRIPTED = """
import os, subprocess, sys, time
from pathlib import Path

def select(X, y):
    action, *rest = Path("plan").read_text().splitlines()
    Path("plan").write_text("\\n".join(rest))
    print("chatter")
    exec(action)
    return ["x.t-1"]

def hang():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    Path("pids.part").write_text(f"{os.getpid()} {child.pid}")
    Path("pids.part").rename("pids")
    time.sleep(60)
"""


def plan(*actions):
    Path("scripted.py").write_text(SCRIPTED)
    Path("plan").write_text("\n".join(actions))


def results():
    return list(csv.DictReader(Path("results.csv").read_text().splitlines()))


def hung_processes_are_gone():
    def gone(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, Path("pids").read_text().split()))


def test_a_built_in_gives_what_the_site_would(ivs):
    ivs("run", "IIS", "-p", "n_trees=3", "-d", "AR9_70", "--replicates", "1-6", "--jobs", 2)
    assert len(results()) == 6
    for number, row in enumerate(results(), 1):
        data = load_replicate("AR9_70", number)
        outcome = run_selector("iis", data.X, data.y, replicate_seed("AR9_70", number), {"n_trees": 3})
        assert tuple(row["selected"].split()) == outcome.selected
        assert float(row["seconds"]) > 0


def test_failures_cost_one_replicate_each_and_are_tried_again(ivs):
    plan("pass", "1 / 0", "os._exit(3)", "hang()", "sys.exit(4)", "pass")
    first = ivs("run", "scripted:select", *AR1, "1-6", "--timeout", 2, code=1).json
    errors = {failure["replicate"]: failure["error"] for failure in first["failures"]}
    assert errors == {
        2: "ZeroDivisionError: division by zero (scripted.py, line 9)",
        3: "Its process died (exit code 3).",
        4: "Timed out after 2 s.",
        5: "SystemExit: 4 (scripted.py, line 9)",
    }
    assert [row["replicate"] for row in results()] == ["1", "6"]
    assert wait_for(hung_processes_are_gone, seconds=40)

    plan(*["pass"] * 4)
    second = ivs("run", "scripted:select", *AR1, "1-6").json
    assert (second["resumed"], second["finished"], second["scores"]["sa"]) == (2, 4, 1)


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_nothing_running_and_resumes(ivs, stop):
    plan("pass", "hang()", "pass", "pass")
    command = [sys.executable, "-m", "benchmark_core.cli", "run", "scripted:select", *AR1, "1-3"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        assert wait_for(Path("pids").exists, seconds=40)
        process.send_signal(getattr(signal, stop))
    assert wait_for(hung_processes_are_gone, seconds=40)
    if stop == "SIGTERM":
        assert (process.returncode, len(results())) == (130, 1)
    assert ivs("run", "scripted:select", *AR1, "1-3").json["resumed"] == 1
    assert len(results()) == 3


def test_a_script_may_have_the_name_of_a_python_module(ivs):
    Path("selectors.py").write_text("first = lambda X, y: [0]")
    assert ivs("run", "selectors:first", *AR1, 1).json["scores"]["sa"] == 1


def test_a_command_sees_one_table_and_no_truth(ivs, monkeypatch):
    monkeypatch.setenv("IVS_TOKEN", "secret")
    ivs("download", "AR1")
    Path("look.py").write_text(
        "import os, pathlib, sys\n"
        "table = pathlib.Path(sys.argv[1].removeprefix('--in='))\n"
        "assert list(table.parent.iterdir()) == [table] and 'AR1' not in str(table)\n"
        "assert table.read_text().startswith('ID,x.t-1,')\n"
        "assert not {'IVS_TOKEN', 'PYTHONSAFEPATH'} & {*os.environ}\n"
        "assert sys.argv[2] == '$(touch shell); *' and int(os.environ['IVS_SEED'])\n"
        """print('[1] "x.t.3"\\n[2] "x.t.1"')\n"""
    )
    ivs("run", *AR1, 1, "--data", "ivs-data", "--", sys.executable, "look.py", "--in={}", "$(touch shell); *")
    assert results()[0]["selected"] == "x.t-3 x.t-1"
    assert not Path("shell").exists()


@pytest.mark.parametrize(
    ("code", "error"),
    [("print('x.t-99')", "x.t-99"), ("exit('no licence')", "exit code 1. no licence")],
)
def test_a_commands_failure_names_its_cause(ivs, code, error):
    ended = ivs("run", f'"{sys.executable}" -c "{code}"', *AR1, 1, code=1)
    assert error in ended.json["failures"][0]["error"]
    assert list(Path().iterdir()) == []


def test_results_of_changed_code_are_never_mixed(ivs):
    run = ("run", f'"{sys.executable}" method.py', *AR1)
    Path("method.py").write_text("print('x.t-1')")
    ivs(*run, 1)
    Path("method.py").write_text("print('x.t-2')")
    assert "another version of method.py" in ivs(*run, "1-2", code=1).err
    assert [row["selected"] for row in results()] == ["x.t-1"]
    ivs(*run, "1-2", "--restart")
    assert [row["selected"] for row in results()] == ["x.t-2", "x.t-2"]
    Path("results.csv").unlink()
    assert ivs(*run, 1).json["resumed"] == 0


def test_a_file_that_is_not_ours_is_kept(ivs):
    Path("results.csv").write_text("a week of work")
    assert "exists" in ivs("run", "pmi", "--restart", code=1).err
    assert Path("results.csv").read_text() == "a week of work"


def test_two_runs_cannot_share_a_file(ivs):
    with Journal(Path("results.csv")):
        assert "Another `ivs run`" in ivs("run", "pmi", code=1).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["pmi", "--replicates", "0-3"], "from 1"),
        (["pmi", "--replicates", "31"], "up to 30"),
        (["pmi", "--out", "results.xlsx"], "CSV"),
        (["pmi", "-p", "stop"], "NAME=VALUE"),
        (["./absent --fast", "-j", "1"], "no program './absent'"),
    ],
)
def test_a_mistake_stops_the_run_before_it_starts(ivs, words, message):
    assert message in ivs("run", *words, code=1).err
    assert list(Path().iterdir()) == []
