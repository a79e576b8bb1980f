"""From selections to stored results and scorecards: the one path for uploads, runs and baselines."""

from collections.abc import Sequence

import numpy as np
from django.utils import timezone

from benchmark_core.scoring import Selection, count_hits
from benchmark_core.tallies import OUTCOME, tally
from ivsweb.datasets.models import Part, Replicate, Track, part_holds
from ivsweb.jobs.leases import finishing
from ivsweb.jobs.models import Job
from ivsweb.submissions.models import Entry, Result, Scorecard


def score_upload(job: Job) -> None:
    entry = Entry.objects.select_related("collection").get(job=job)
    selections = [
        Selection(name, number, tuple(names), seconds) for name, number, names, seconds in job.payload or ()
    ]
    results = score(entry, selections)
    with finishing(job):
        store(entry, results)


def record(entry: Entry, selections: Sequence[Selection]) -> None:
    """Score and store in one go. Call it in a transaction."""
    store(entry, score(entry, selections))


def score(entry: Entry, selections: Sequence[Selection]) -> list[Result]:
    replicates = Replicate.objects.filter(
        dataset__name__in={each.dataset for each in selections},
        number__in={each.replicate for each in selections},
    )
    rows = replicates.values_list("dataset__name", "number", "pk", "relevant")
    truth = {(name, number): (pk, relevant) for name, number, pk, relevant in rows}
    results = []
    for each in selections:
        pk, relevant = truth[each.dataset, each.replicate]
        k, p = count_hits(each.selected, relevant)
        results.append(
            Result(entry_id=entry.pk, replicate_id=pk, selected=each.selected, k=k, p=p, seconds=each.seconds)
        )
    return results


def store(entry: Entry, results: list[Result]) -> None:
    # This update also locks the entry, so that a run's workers take turns to pack its scorecards.
    Entry.objects.filter(pk=entry.pk).update(scored_at=timezone.now())
    Result.objects.bulk_create(results)
    _pack_scorecards(entry)


def _pack_scorecards(entry: Entry) -> None:
    place = ("replicate__dataset", "replicate__number")
    rows = list(entry.results.order_by(*place).values_list(*place, "k", "p", "seconds"))
    numbers = Replicate.objects.filter(dataset__collection=entry.collection_id).values_list(
        "number", flat=True
    )
    for part in [Part.SHOWN, Part.FINAL] if entry.collection.track == Track.BLIND else [Part.ALL]:
        kept = rows if part == Part.ALL else [row for row in rows if part_holds(part, row[1])]
        if not kept:
            continue
        expected = (
            numbers.count() if part == Part.ALL else sum(part_holds(part, number) for number in numbers)
        )
        outcomes = np.array([row[:4] for row in kept], OUTCOME)
        seconds = np.array([row[4] for row in kept], float)
        card = {
            "complete": len(kept) == expected,
            "tallies": tally(outcomes, seconds).tobytes(),
            "outcomes": outcomes.tobytes(),
        }
        if not entry.scorecards.filter(part=part).update(**card):
            Scorecard.objects.create(entry=entry, part=part, **card)
