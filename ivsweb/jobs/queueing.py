"""Asking for work: queue it, cancel it, try it again."""

import logging
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ivsweb.celery import app
from ivsweb.jobs.models import UNFINISHED, Job, Queue, Status

logger = logging.getLogger(__name__)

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


def retry(jobs: QuerySet[Job]) -> int:
    stopped = jobs.filter(status__in=[Status.FAILED, Status.CANCELLED])
    queues = set(stopped.values_list("queue", flat=True))
    count = stopped.update(
        status=Status.WAITING, attempts=0, error="", due_at=timezone.now(), finished_at=None
    )
    for queue in queues:
        wake(queue)
    return count


def wake(queue: str) -> None:
    """Tell a worker, once the transaction commits, that there is work."""
    transaction.on_commit(partial(send_wake_up, str(queue)))


def send_wake_up(queue: str) -> None:
    """A message that is lost only delays the work, until the next sweep."""
    try:
        app.send_task("drain", args=[queue], queue=queue, retry=False)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("The broker took no message (%s); the sweeper will resend it", type(error).__name__)
