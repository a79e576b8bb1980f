"""Workers that die, stall, crash on one replicate, or are told the same thing twice."""

import os
import signal

import psutil

from tests.production.trials import (
    DATASET,
    NUMBERS,
    PARAMETERS,
    assert_scored,
    assert_undisturbed,
    fits,
    start_run,
    submit,
)
from tests.support.live import wait_for


def worker_of(site, pid):
    parent = psutil.Process(pid).ppid()
    return next(name for name, process in site.processes.items() if process.pid == parent)


def test_another_worker_takes_over_from_one_that_is_killed(production, wires):
    wires.hold("fit-10")
    run = start_run(production, production.token)
    victim = worker_of(production, wires.holder("fit-10"))
    production.halt(victim, signal.SIGKILL)
    try:
        assert_undisturbed(production, run)
        assert wires.passes("fit-10") == 2
    finally:
        production.launch("runs", name=victim)


def test_a_worker_that_wakes_after_losing_its_lease_stores_nothing(production, wires):
    wires.hold("fit-10")
    run = start_run(production, production.token)
    sleeper = wires.holder("fit-10")
    os.kill(sleeper, signal.SIGSTOP)
    try:
        assert_undisturbed(production, run)
        before = fits(production, run)
    finally:
        os.kill(sleeper, signal.SIGCONT)
    wires.release()

    wires.hold("fit-1", "fit-2")  # once it is at work on another run, it is past its stale result
    later = start_run(production, production.token)
    assert sleeper in {wires.holder("fit-1"), wires.holder("fit-2")}
    wires.release()
    assert_undisturbed(production, later)
    assert fits(production, run) == before
    assert "IntegrityError" not in production.log.read_text()


def test_a_replicate_that_crashes_its_worker_fails_alone_and_can_be_retried(production, wires):
    wires.crash("fit-7")
    run = start_run(production, production.token)
    failed = production.finished(run)
    assert (failed["status"], failed["progress"]["done"]) == ("failed", 29)
    reason = "The worker died or ran out of time on this job. It was tried 3 times."
    assert failed["failures"] == [{"dataset": DATASET, "replicate": 7, "error": reason}]
    assert wires.passes("fit-7") == 3

    wires.release()
    production.api("POST", f"{run}retry/", production.token).raise_for_status()
    assert_undisturbed(production, run)


def test_a_job_that_hangs_is_killed_and_tried_again(production, wires):
    production.halt("scoring")
    production.launch("scoring", wrapper=["env", "IVS_JOB_TIME_LIMIT=2"])
    try:
        wires.hold("score")  # and never released
        assert_scored(production, submit(production, production.token))
        assert not psutil.pid_exists(wires.holder("score"))
    finally:
        production.halt("scoring")
        production.launch("scoring")


def test_a_message_delivered_to_two_workers_at_once_repeats_no_work(production, wires, redis):
    wires.hold("fit-1", "fit-2")
    production.halt("sweeper")  # so that only the twin messages can start the run
    try:
        number = production.python(
            "from ivsweb.celery import app\n"
            "from ivsweb.jobs import queueing\n"
            "from ivsweb.runs.services import start_run\n"
            "queueing.send_wake_up = lambda queue: app.send_task('drain', [queue], queue='parked')\n"
            f"print(start_run('iis', Dataset.objects.filter(name={DATASET!r}), {PARAMETERS}).pk)"
        )
        message = redis.command("LPOP", "parked")
        redis.command("LPUSH", "runs", message, message)
        assert wires.holder("fit-1") != wires.holder("fit-2")
    finally:
        production.launch("sweeper")
    wires.release()
    assert_undisturbed(production, f"runs/{number}/")
    assert {wires.passes(f"fit-{number}") for number in NUMBERS} == {1}


def test_a_cancel_that_races_with_completion_leaves_a_result_or_a_cancelled_replicate(production, wires):
    def states_after(action):
        production.api("POST", f"{run}{action}/", production.token).raise_for_status()
        return {
            fit["replicate"]: (fit["status"], fit["selected"] is not None) for fit in fits(production, run)
        }

    wires.hold("fit-3", "fit-4")
    run = start_run(production, production.token)
    wires.holder("fit-3"), wires.holder("fit-4")
    assert states_after("cancel")[3] == ("cancelled", False)
    wires.release()

    done = 0
    while done < len(NUMBERS):  # each cancel falls wherever the two workers happen to be
        production.api("POST", f"{run}retry/", production.token).raise_for_status()
        wait_for(lambda: production.get(run)["progress"]["done"] > done)  # noqa: B023
        states = list(states_after("cancel").values())
        assert set(states) <= {("done", True), ("cancelled", False)}
        done = states.count(("done", True))
    assert_undisturbed(production, run)


def test_a_worker_that_is_asked_to_stop_finishes_its_job_and_signs_off(production, wires):
    def run_workers():
        return {each["id"] for each in production.get("health/")["workers"] if each["role"] == "runs"}

    wires.hold("fit-29", "fit-30")
    run = start_run(production, production.token)
    leaver = worker_of(production, wires.holder("fit-29"))
    wires.holder("fit-30")
    before = run_workers()
    production.processes[leaver].terminate()
    wires.release()
    try:
        assert production.processes[leaver].wait(180) == 0
        assert len(before - run_workers()) == 1
    finally:
        production.launch("runs", name=leaver)
    assert_undisturbed(production, run)
    assert wires.passes("fit-29") == 1
