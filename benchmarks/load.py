"""The whole site under load on loopback, embedded and in production. A failed request is an error.

`python -m benchmarks.load [SUBMISSIONS]` starts its own PostgreSQL and Redis, if they are installed.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
import pytest

from benchmark_core import DATASETS
from benchmark_core.scoring import Selection
from benchmark_core.selections import write_selections
from benchmarks.report import print_table
from tests.support.live import LiveSite, wait_for
from tests.support.production import ProductionSite
from tests.support.services import Postgres, Redis

CLIENTS, UPLOADERS, SUBMISSIONS, IDLE_SUBMISSIONS = 50, 4, 200, 9
PAUSE_SECONDS = 2.0  # the longest between a client's requests
NO_LIMITS = {"IVS_ENTRIES_PER_DAY": "10000", "IVS_UPLOADS_PER_MINUTE": "10000"}
SCALING_RUN = {"selector": "iis", "datasets": ["AR1", "AR9_500", "TAR2"]}
PAGES = ["/", "/leaderboard/", "/datasets/", "/runs/", "/api/v1/leaderboard/", "/api/v1/datasets/"]
DATASET_PAGES = ["/datasets/{}/", "/datasets/{}/preview.json", "/api/v1/datasets/{}/download/"]
type Figures = dict[str, Any]


class Visitors:
    """Requests to one site. Each has its own connection, as from a proxy."""

    def __init__(self, site: LiveSite, token: str) -> None:
        self.site, self.credentials = site, {"Authorization": f"Bearer {token}"}
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self.client = httpx.Client(base_url=site.url, timeout=120, limits=limits, trust_env=False)

    def fetch(self, path: str) -> float:
        start = time.perf_counter()
        with self.client.stream("GET", path) as reply:
            for _ in reply.raise_for_status().iter_raw():
                pass
        return time.perf_counter() - start

    def post(self, path: str, **body: Any) -> Any:
        return self.client.post(f"/api/v1/{path}", headers=self.credentials, **body).raise_for_status().json()

    def upload(self, results: str) -> Any:
        name = f"Entry {hash(results) % 10**8}"
        return self.post("submissions/", data={"algorithm": name}, files={"file": ("results.csv", results)})

    def finished(self, job: Any, pause: float) -> Any:
        while (job := self.client.get(job["url"]).raise_for_status().json())["status"] in (
            "waiting",
            "running",
        ):
            time.sleep(pause)
        assert job["status"] in ("scored", "done"), job
        return job


def full_results(seed: int) -> str:
    choose = random.Random(seed).sample
    return write_selections(
        [
            Selection(name, number, tuple(choose(info.candidates, 3)), 0.1)
            for name, info in DATASETS.items()
            for number in info.numbers
        ]
    )


def seconds_to_score(entry: Any) -> float:
    """By the site's clock. A run's entry is scored again with each replicate."""
    return (
        datetime.fromisoformat(entry["scored_at"]) - datetime.fromisoformat(entry["created_at"])
    ).total_seconds()


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def run_slots(site: LiveSite) -> int:
    return sum(each["slots"] for each in site.get("health/")["workers"] if each["role"] == "runs")


def run_seconds(visitors: Visitors) -> float:
    visitors.finished(
        visitors.post("runs/", json=SCALING_RUN | {"datasets": ["AR1"]}), 0.2
    )  # loads the kernels
    run = visitors.finished(visitors.post("runs/", json=SCALING_RUN), 1)
    return seconds_to_score(visitors.site.get(run["entry_url"]))


def when_idle(visitors: Visitors) -> Figures:
    waits = []
    for results in [full_results(-seed) for seed in range(10_000, 10_000 + IDLE_SUBMISSIONS)]:
        start = time.perf_counter()
        visitors.finished(visitors.upload(results), 0.05)
        waits.append(time.perf_counter() - start)
    return {
        "Idle: upload to score, median (s)": statistics.median(waits),
        "Idle: slowest of these (s)": max(waits),
    }


def while_streaming(visitors: Visitors) -> Figures:
    web = [each for each in psutil.Process().children(recursive=True) if "web" in each.cmdline()]
    largest = max(visitors.site.get("collections/")["results"], key=lambda each: each["size"])
    memory = [sum(each.memory_info().rss for each in web)]
    with ThreadPoolExecutor() as pool:
        downloads = [pool.submit(visitors.fetch, largest["download_url"]) for _ in range(4)]
        while not all(download.done() for download in downloads):
            memory.append(sum(each.memory_info().rss for each in web))
            time.sleep(0.01)
    slowest, growth = max(download.result() for download in downloads), max(memory) - memory[0]
    assert growth < largest["size"] / 4, f"The web's memory grew by {growth} bytes"
    return {
        "Largest ZIP (MB)": largest["size"] / 1e6,
        "Four downloads of it at once (s)": slowest,
        "Growth of the web's memory meanwhile (MB)": growth / 1e6,
    }


def under_load(visitors: Visitors, submissions: int) -> Figures:
    def browse(seed: int) -> list[float]:
        chance, latencies = random.Random(seed), []
        while not latencies or not scoring.done():
            time.sleep(chance.uniform(0, PAUSE_SECONDS))
            latencies.append(
                visitors.fetch(chance.choice(PAGES + DATASET_PAGES).format(chance.choice([*DATASETS])))
            )
        return latencies

    def submit_all() -> list[Any]:
        with ThreadPoolExecutor(UPLOADERS) as uploaders:
            waiting = list(uploaders.map(visitors.upload, files))
        visitors.finished(waiting[-1], 0.5)
        return waiting

    files = [full_results(seed) for seed in range(submissions)]
    run = visitors.post("runs/", json={"selector": "iis", "parameters": {"n_trees": 1000}})
    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        scoring = pool.submit(submit_all)
        latencies = [each for client in pool.map(browse, range(CLIENTS)) for each in client]
    seconds = time.perf_counter() - start
    run = visitors.post(f"runs/{run['id']}/cancel/")
    assert run["status"] == "cancelled", "The run did not last as long as the load"

    entries = [visitors.finished(entry, 0.1) for entry in scoring.result()]
    require_scored_once(visitors.site, IDLE_SUBMISSIONS + submissions)
    return {
        "Load: duration (s)": seconds,
        "Load: pages and downloads a second": len(latencies) / seconds,
        "Load: their median latency (s)": statistics.median(latencies),
        "Load: their p95 latency (s)": p95(latencies),
        "Load: submissions scored a second": submissions / seconds,
        "Load: p95 from acceptance to score (s)": p95([seconds_to_score(entry) for entry in entries]),
        "Load: replicates fitted meanwhile": run["progress"]["done"],
    }


def require_scored_once(site: LiveSite, count: int) -> None:
    found = site.python(
        "uploads = Entry.objects.filter(origin='upload')\n"
        "print(uploads.filter(job__attempts=1).count(), Result.objects.filter(entry__in=uploads).count())"
    )
    assert found == f"{count} {count * sum(len(info.numbers) for info in DATASETS.values())}", found
    log = site.log.read_text()
    assert not any(sign in log for sign in ("database is locked", "Traceback", "ERROR")), log


def measure(site: LiveSite, token: str, add_worker: Callable[[], object], submissions: int) -> Figures:
    alone = run_seconds(Visitors(site, token))
    add_worker()
    wait_for(lambda: run_slots(site) == 2)
    visitors = Visitors(site, token)
    scaling = {"A run on one worker (s)": alone, "Speed-up with two": alone / run_seconds(visitors)}
    return scaling | when_idle(visitors) | while_streaming(visitors) | under_load(visitors, submissions)


@contextmanager
def production_site(folder: Path, backup: Path) -> Iterator[ProductionSite]:
    with Postgres() as postgres, Redis() as redis:
        servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with ProductionSite(folder, "", **servers, **NO_LIMITS) as site:
            site.command("restore", backup)  # spares building the datasets again
            yield site.start("--no-reference-runs")


def main(submissions: int = SUBMISSIONS) -> None:
    with TemporaryDirectory() as scratch:
        backup = Path(scratch, "backup.zip")
        with LiveSite(Path(scratch, "embedded"), "", **NO_LIMITS) as site:

            def restart(workers: int) -> None:
                site.stop()
                site.start("--no-reference-runs", f"--workers={workers}")

            restart(2)
            token = site.add_user("operator", staff=True)
            site.wait_until_built().command("backup", backup)
            restart(1)
            columns = {"Embedded": measure(site, token, lambda: restart(2), submissions)}
        try:
            with production_site(Path(scratch, "production"), backup) as site:
                add_worker = partial(site.launch, "runs", name="runs2")
                columns["Production"] = measure(site, token, add_worker, submissions)
        except pytest.skip.Exception as missing:
            print(f"\nThe production set-up was not measured: {missing}.")

    title = f"{CLIENTS} clients with a mean pause of {PAUSE_SECONDS / 2:g} s, {submissions} uploads and a run"
    rows = ([key, *(figures[key] for figures in columns.values())] for key in columns["Embedded"])
    print_table(title, ["", *columns], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
