from datetime import timedelta
from enum import IntEnum
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from ivsweb.jobs.broker import broker_answers


class Queue(models.TextChoices):
    SCORING = "scoring"  # its own queue, so that an upload never waits behind a reference run
    RUNS = "runs"


class Status(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = [Status.WAITING, Status.RUNNING]
STOPPED = [Status.FAILED, Status.CANCELLED]

NO_WORKER = "No worker is alive to do this job. It is safe, and will be done when one returns."
NO_BROKER = "The broker that wakes our workers is down. This job is safe, and will be done when it returns."
NO_SWEEPER = "This job may be held up until the site's sweeper returns. It is safe."


class Tier(IntEnum):
    """What goes first in a queue. Within a tier, small tables do."""

    FIRST = 0
    USUAL = 1
    LAST = 2

    def priority(self, cells: int = 0) -> int:
        return self * 10**12 + cells


class JobQuerySet(models.QuerySet["Job"]):
    def claimable(self, queue: str) -> Self:
        return self.filter(
            Q(after=None) | Q(after__status=Status.DONE),
            Q(attempts=0) | Q(due_at__lte=timezone.now()),  # a new job must not wait for a slow clock
            queue=queue,
            status=Status.WAITING,
        )


class Job(models.Model):
    kind = models.CharField(max_length=20)
    queue = models.CharField(max_length=10, choices=Queue)
    priority = models.BigIntegerField(default=0, help_text="The lowest goes first.")
    after = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="followers")
    payload = models.JSONField(null=True, blank=True, help_text="The job's input, until it is done.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    lease = models.UUIDField(null=True, blank=True)
    lease_ends_at = models.DateTimeField(null=True, blank=True)
    worker = models.CharField(max_length=200, blank=True)
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "queue", "priority", "id"])]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def warning(self) -> str:
        """Why the job is left waiting, if it is."""
        if not self.unfinished:
            return ""
        roles = set(Worker.objects.alive().values_list("role", flat=True))
        if self.queue not in roles:
            return NO_WORKER
        if timezone.now() - self.due_at < timedelta(seconds=settings.JOB_PULSE_SECONDS):
            return ""
        if self.status == Status.WAITING and not broker_answers(self.queue):
            return NO_BROKER
        return "" if Worker.SWEEPER in roles else NO_SWEEPER


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=timezone.now() - timedelta(seconds=settings.JOB_LEASE_SECONDS))


class Worker(models.Model):
    """The last sign of life of a worker or of the sweeper."""

    SWEEPER = "sweeper"

    name = models.CharField(max_length=200, unique=True)
    role = models.CharField(max_length=10, help_text="Its queue, or 'sweeper'.")
    slots = models.PositiveSmallIntegerField(default=1)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
