"""Redis and PostgreSQL going away, and what the site says meanwhile."""

import os
import signal
from contextlib import contextmanager

import httpx

from ivsweb.jobs.models import NO_BROKER, NO_SWEEPER, NO_WORKER
from tests.production.trials import assert_scored, assert_undisturbed, start_run, submit
from tests.support.live import wait_for


@contextmanager
def down(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def page(url):
    return httpx.get(url, timeout=120, trust_env=False)


def wait_for_warning(site, entry, warning):
    wait_for(lambda: site.get(entry["url"])["warning"] == warning)


def test_an_upload_while_redis_is_down_is_explained_and_scored_later(production, redis):
    assert_scored(production, submit(production, production.token))  # so every connection is in use
    with down(redis):
        entry = submit(production, production.token)
        wait_for_warning(production, entry, NO_BROKER)
        health = production.get("health/")
        assert (health["ok"], health["database"], health["broker"]) == (False, True, False)
        assert "The broker is down" in page(f"{production.url}/health/").text
        production.halt("sweeper")
    try:
        wait_for_warning(production, entry, NO_SWEEPER)  # its message was never sent
    finally:
        production.launch("sweeper")
    assert_scored(production, entry)


def test_a_job_says_when_no_worker_is_alive_and_outlives_a_flush(production, redis):
    production.halt("scoring", signal.SIGKILL)
    try:
        entry = submit(production, production.token)
        wait_for_warning(production, entry, NO_WORKER)
        assert NO_WORKER in page(entry["page_url"]).text
        assert "No worker is alive for: scoring" in page(f"{production.url}/health/").text
        backlog = wait_for(
            lambda: (each := production.get("health/")["queues"][0])["oldest_seconds"] and each
        )
        assert (backlog["queue"], backlog["waiting"]) == ("scoring", 1)
        assert not production.passes_health_check("scoring")

        assert redis.command("LLEN", "scoring") > 0
        redis.command("FLUSHDB")
    finally:
        production.launch("scoring")
    assert_scored(production, entry)


def test_a_run_outlives_a_flush_and_a_restart_of_redis(production, wires, redis):
    wires.hold("fit-5", "fit-6", "fit-20", "fit-21")
    run = start_run(production, production.token)
    wires.holder("fit-5"), wires.holder("fit-6")
    redis.command("FLUSHDB")
    wires.release("fit-[56].held*")

    holders = wires.holder("fit-20"), wires.holder("fit-21")
    with down(redis):
        for pid in holders:  # so that the rest of the run needs messages through the new server
            os.kill(pid, signal.SIGKILL)
    assert_undisturbed(production, run)
    assert_scored(production, submit(production, production.token))


def test_a_run_outlives_a_crash_of_postgresql(production, wires, postgres):
    wires.hold("fit-10", "fit-11")
    run = start_run(production, production.token)
    wires.holder("fit-10"), wires.holder("fit-11")
    earlier = len(production.log.read_text())
    with down(postgres):
        wires.release("fit-10.held*")  # one worker finds no database, the other a dead connection
        wait_for(lambda: "OperationalError: " in production.log.read_text()[earlier:])
        health = production.api("GET", "health/")
        assert (health.status_code, health.json()["database"]) == (503, False)
        assert "The database does not answer" in page(f"{production.url}/health/").text
        assert not production.passes_health_check("web")
    wires.release()
    assert_undisturbed(production, run)
    assert_scored(production, submit(production, production.token))
    production.wait_until_healthy()
