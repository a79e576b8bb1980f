"""Asking for work: queue it, cancel it, try it again."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ivsweb.jobs.broker import send_wake_up
from ivsweb.jobs.models import STOPPED, UNFINISHED, Job, Queue, Status

STRANDED = "The dataset that this job needs could not be built."

# Each kind's queue and handler. A handler computes, then stores its result inside `leases.finishing`.
KINDS = {
    "archive": (Queue.RUNS, "ivsweb.datasets.building.build_archive"),
    "bundle": (Queue.RUNS, "ivsweb.datasets.building.build_bundle"),
    "validate": (Queue.RUNS, "ivsweb.sharing.services.validate"),
    "fit": (Queue.RUNS, "ivsweb.runs.fitting.fit_replicate"),
    "score": (Queue.SCORING, "ivsweb.submissions.scoring.score_upload"),
}


def enqueue(kind: str, **fields: Any) -> Job:
    return enqueue_many(kind, [fields])[0]


def enqueue_many(kind: str, jobs: Iterable[dict[str, Any]]) -> list[Job]:
    """Call this in the transaction that creates what the jobs work on."""
    queue, _ = KINDS[kind]
    created = Job.objects.bulk_create(Job(kind=kind, queue=queue, **fields) for fields in jobs)
    wake(queue)
    return created


def cancel(jobs: QuerySet[Job]) -> int:
    """A job that is running goes on to its end, but its result is not stored."""
    return jobs.filter(status__in=UNFINISHED).update(status=Status.CANCELLED, finished_at=timezone.now())


@transaction.atomic
def retry(jobs: QuerySet[Job]) -> int:
    """Queue stopped jobs again, with the builds that they need and all that failed for want of those."""
    asked = jobs.filter(status__in=STOPPED)
    chosen = Q(pk__in=asked.values("pk")) | Q(pk__in=asked.values("after"))
    stranded = Q(error=STRANDED, after__in=Job.objects.filter(chosen))
    stopped = Job.objects.filter(chosen | stranded, status__in=STOPPED)
    for queue in set(stopped.values_list("queue", flat=True)):
        wake(queue)
    return stopped.update(
        status=Status.WAITING, attempts=0, error="", due_at=timezone.now(), finished_at=None
    )


def wake(queue: str) -> None:
    """Tell a worker, once the transaction commits, that there is work."""
    transaction.on_commit(partial(send_wake_up, str(queue)))
