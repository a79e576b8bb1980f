"""Quotas and repeats under parallel requests, on both databases."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import psycopg
import pytest

from tests.production.trials import assert_scored, entries_named, submission
from tests.support.live import LiveSite, wait_for

BLIND_QUOTA = 3


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("embedded"), "AR9_70") as site:
        yield site.start("--no-reference-runs", "--workers=1")


@pytest.fixture(params=["embedded", "production"])
def site(request):
    return request.getfixturevalue(request.param)


def post_together(site, token, bodies):
    with ThreadPoolExecutor(len(bodies)) as pool:
        return list(pool.map(lambda body: site.api("POST", "submissions/", token, json=body), bodies))


def test_repeats_make_one_entry_and_rivals_cannot_overdraw_the_quota(site):
    token = site.add_user("hasty")
    body = submission("R1-AR9_70")
    repeats = post_together(site, token, [body] * 12)
    assert {reply.status_code for reply in repeats} == {202}
    assert [reply.json()["id"] for reply in repeats] == [entries_named(site, body["algorithm"])[0]["id"]] * 12

    rivals = post_together(site, token, [submission("R1-AR9_70") for _ in range(12)])
    assert Counter(reply.status_code for reply in rivals) == {202: BLIND_QUOTA - 1, 429: 13 - BLIND_QUOTA}
    entries = [each for each in site.get("submissions/?page_size=500")["results"] if each["owner"] == "hasty"]
    assert [site.finished(each["url"])["status"] for each in entries] == ["scored"] * BLIND_QUOTA


def test_a_client_that_times_out_and_tries_again_gets_one_entry(production):
    body, database = submission(), production.environment["DATABASE_URL"]
    headers = {"Authorization": f"Bearer {production.token}"}

    def blocked():
        return lock.execute("SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted").fetchone()[0]

    with ThreadPoolExecutor() as pool, psycopg.connect(database) as lock:
        lock.execute("SELECT 1 FROM datasets_collection FOR UPDATE")  # makes the server slow
        with pytest.raises(httpx.ReadTimeout):
            url, timeout = f"{production.url}/api/v1/submissions/", httpx.Timeout(120, read=0.2)
            httpx.post(url, json=body, headers=headers, timeout=timeout, trust_env=False)
        again = pool.submit(production.api, "POST", "submissions/", production.token, json=body)
        wait_for(lambda: blocked() == 2)

    entry = again.result().raise_for_status().json()
    assert [each["id"] for each in entries_named(production, body["algorithm"])] == [entry["id"]]
    assert_scored(production, entry)


def test_a_crowd_takes_no_more_connections_than_the_web_has_threads(production):
    with ThreadPoolExecutor(64) as pool, httpx.Client(timeout=120, trust_env=False) as client:
        replies = list(pool.map(client.get, [f"{production.url}/api/v1/collections/"] * 256))
    assert {reply.status_code for reply in replies} == {200}
    with psycopg.connect(production.environment["DATABASE_URL"]) as database:
        others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        web, workers, sweeper = 2 * 16, 3 * 3, 1
        assert database.execute(others).fetchone()[0] <= web + workers + sweeper


def test_the_web_keeps_an_idle_connection_for_longer_than_a_client_does(embedded):
    with closing(HTTPConnection(httpx.URL(embedded.url).netloc.decode(), timeout=120)) as connection:
        for pause in (0, httpx.Limits().keepalive_expiry):
            time.sleep(pause)
            connection.request("GET", "/api/v1/collections/")
            assert json.load(connection.getresponse())["results"]
