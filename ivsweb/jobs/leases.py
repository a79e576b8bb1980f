"""Holding a job. Every change of state is one conditional UPDATE, so two holders cannot both win."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ivsweb.jobs.models import Job, Status


class LeaseLost(Exception):
    """The job was cancelled, or given to another worker, while this one ran it."""


def claim(queue: str, lease: UUID, worker: str) -> Job | None:
    in_order = Job.objects.claimable(queue).order_by("priority", "pk").values_list("pk", flat=True)
    while (pk := in_order.first()) is not None:
        if Job.objects.filter(pk=pk, status=Status.WAITING).update(
            status=Status.RUNNING,
            lease=lease,
            lease_ends_at=_new_lease_end(),
            worker=worker,
            attempts=F("attempts") + 1,
        ):
            job = Job.objects.get(pk=pk)
            job.lease = lease  # ours, even if the row has changed hands since
            return job
    return None


def renew(lease: UUID) -> None:
    Job.objects.filter(status=Status.RUNNING, lease=lease).update(lease_ends_at=_new_lease_end())


def held(job: Job) -> QuerySet[Job]:
    """The job, for as long as it is still held by whoever claimed this copy of it."""
    return Job.objects.filter(pk=job.pk, status=Status.RUNNING, lease=job.lease)


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """The transaction in which a job's result is stored: exactly once, or not at all."""
    with transaction.atomic():
        if not held(job).update(status=Status.DONE, payload=None, error="", finished_at=timezone.now()):
            raise LeaseLost
        yield


def fail(jobs: QuerySet[Job], reason: str) -> None:
    jobs.update(status=Status.FAILED, error=reason, finished_at=timezone.now())


def release(jobs: QuerySet[Job], reason: str, delay: float = 0) -> None:
    """Let running jobs be tried again, unless they have had all their attempts."""
    running, limit = jobs.filter(status=Status.RUNNING), settings.JOB_MAX_ATTEMPTS
    fail(running.filter(attempts__gte=limit), f"{reason} It was tried {limit} times.")
    running.update(status=Status.WAITING, due_at=timezone.now() + timedelta(seconds=delay))


def hand_back(jobs: QuerySet[Job]) -> None:
    """Return running jobs whose workers we stopped ourselves, at no cost in attempts."""
    jobs.filter(status=Status.RUNNING).update(status=Status.WAITING, attempts=F("attempts") - 1)


def _new_lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
