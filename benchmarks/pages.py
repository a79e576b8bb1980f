"""Page times and query counts as the board grows from a few complete entries to 1,000."""

import os
from collections.abc import Callable, Iterator
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import django
import numpy as np
from django.db import connection, transaction
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext

from benchmark_core.scoring import Selection
from benchmark_core.tallies import OUTCOME, tally
from benchmarks.report import best_time, print_table

SIZES = (5, 10, 1000)
REPEATS = 15
INSERT = """INSERT INTO submissions_result (entry_id, replicate_id, selected, k, p)
    VALUES (%s, %s, '[]', %s, %s)"""
BOARDS = {"Leaderboard page": "/leaderboard/", "Leaderboard API": "/api/v1/leaderboard/"}
OTHERS = {
    "Home": "/",
    "One dataset's board": "/leaderboard/?dataset=AR9_70",
    "Dataset page": "/datasets/AR9_70/",
    "Entry page": "/entries/3/",
    "Compare four": "/compare/?entry=1&entry=2&entry=3&entry=4",
    "Guidance": "/guidance/?rows=300&candidates=20&property=nonlinear&origin=all",
    "Efficiency": "/efficiency/",
    "Explanation": "/explain/3/AR9_70/",
    "Figure 1": "/api/v1/figures/boxplots/",
    "Figure 2": "/api/v1/figures/bars/",
    "Heatmap": "/api/v1/figures/heatmap/",
}


class Site:
    """The whole suite in a new database, with simulated entries of varied skill."""

    def __init__(self) -> None:
        from benchmark_core.datasets.catalogue import DATASETS, suite_source
        from ivsweb.accounts.models import User
        from ivsweb.datasets.models import SUITE, Collection, Replicate, Track
        from ivsweb.datasets.registration import register
        from ivsweb.operations.preparing import migrate

        migrate()
        self.suite = Collection.objects.create(slug=SUITE, title="Suite", track=Track.OPEN)
        for name in DATASETS:
            register(self.suite, suite_source(name))
        self.replicates = list(Replicate.objects.prefetch_related("dataset").order_by("pk"))
        self.owner = User.objects.create_user("entrant")
        self.rng = np.random.default_rng(0)

    def _entry(self) -> Any:
        count = self.suite.entries.count()
        origin = "site" if count < 3 else "upload"
        return self.suite.entries.create(algorithm=f"Method {count}", owner=self.owner, origin=origin)

    @transaction.atomic
    def submit(self) -> Any:
        """Add an entry by the path that uploads take."""
        from ivsweb.submissions.scoring import record

        entry, kept = self._entry(), self.rng.integers(1, 6, len(self.replicates))
        chosen = zip(self.replicates, kept, strict=True)
        record(entry, [Selection(r.dataset.name, r.number, r.relevant[:k], 0.1) for r, k in chosen])
        return entry

    @transaction.atomic
    def grow_to(self, size: int) -> None:
        """Add entries quickly. Their results have counts but no names, which no timed page reads."""
        outcomes = np.array([(r.dataset_id, r.number, 0, 0) for r in self.replicates], OUTCOME)
        infos = [replicate.dataset.info for replicate in self.replicates]
        relevant, extraneous = [info.k for info in infos], [info.p - info.k for info in infos]
        for _ in range(size - self.suite.entries.count()):
            entry = self._entry()
            outcomes["k"] = self.rng.binomial(relevant, self.rng.uniform(0.4, 1))
            outcomes["p"] = self.rng.binomial(extraneous, self.rng.uniform(0, 0.2))
            tallies = tally(outcomes, np.full(len(outcomes), self.rng.lognormal()))
            entry.scorecards.create(
                part="all", complete=True, tallies=tallies.tobytes(), outcomes=outcomes.tobytes()
            )
            counts = zip(self.replicates, outcomes[["k", "p"]].tolist(), strict=True)
            with connection.cursor() as cursor:
                cursor.executemany(INSERT, [(entry.pk, r.pk, k, p) for r, (k, p) in counts])


def measure(path: Callable[[], str]) -> tuple[float, int]:
    """The median CPU milliseconds of a request, and its queries. `path` runs untimed before each."""
    client = Client(headers={"Host": "localhost"})
    first = path()
    with CaptureQueriesContext(connection) as queries:
        if (status := client.get(first).status_code) != 200:
            raise RuntimeError(f"{first} answered {status}")
    count = len(queries)
    times = []
    for _ in range(REPEATS):
        address = path()
        times.append(best_time(lambda address=address: client.get(address), repeats=1))
    return 1000 * median(times), count


def cases(site: Site) -> Iterator[tuple[str, Callable[[], str]]]:
    newest = []

    def after_submission(path: str) -> str:
        while newest:  # so that the board keeps its size
            newest.pop().delete()
        newest.append(site.submit())
        return path

    for name, path in BOARDS.items():
        yield name, lambda path=path: path
        yield f"{name}, a new gamma each time", lambda path=path: f"{path}?gamma={site.rng.random():.6f}"
        yield f"{name}, just after a submission", lambda path=path: after_submission(path)
        newest.pop().delete()
    for name, path in OTHERS.items():
        yield name, lambda path=path: path


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="ivsweb.settings", IVS_DATA_DIR=folder, DATABASE_URL="", IVS_URL=""
        )
        django.setup()
        storages = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
        with override_settings(STORAGES=storages, STATIC_ROOT=None):
            site, results = Site(), []
            for _ in range(4):
                site.submit()
            for size in SIZES:
                site.grow_to(size)
                results.append({name: measure(path) for name, path in cases(site)})
    fewest, few, many = results
    print_table(
        f"Pages on SQLite: CPU time, median of {REPEATS} requests",
        ["Request", "10 entries (ms)", "1,000 entries (ms)", "Ratio", "Queries at 5", "Queries at 1,000"],
        (
            [name, few[name][0], ms, ms / few[name][0], fewest[name][1], queries]
            for name, (ms, queries) in many.items()
        ),
    )


if __name__ == "__main__":
    main()
