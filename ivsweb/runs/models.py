from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Count, QuerySet
from django.urls import reverse

from ivsweb.datasets.models import Replicate
from ivsweb.jobs.models import UNFINISHED, Job, Status
from ivsweb.submissions.models import Entry


class RunQuerySet(models.QuerySet["Run"]):
    def visible_to(self, user: Any) -> Self:
        return self.filter(entry__in=Entry.objects.visible_to(user)).select_related("entry__collection")


class Run(models.Model):
    """A built-in selector on some datasets. Its selections and CPU times are its entry's results."""

    entry = models.OneToOneField(Entry, models.CASCADE)
    selector = models.CharField(max_length=40)
    parameters = models.JSONField(default=dict, blank=True)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.entry} on {self.entry.collection}"

    def get_absolute_url(self) -> str:
        return reverse("runs:run", args=[self.pk])

    @property
    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(pk__in=self.fits.values("job"))

    @cached_property
    def progress(self) -> dict[str, int]:
        """How many replicates are in each state, and in all."""
        return with_progress([self])[0].progress

    @property
    def unfinished(self) -> bool:
        return any(self.progress[status] for status in UNFINISHED)

    @property
    def status(self) -> str:
        progress = self.progress
        if self.unfinished:
            return Status.WAITING if progress[Status.WAITING] == progress["total"] else Status.RUNNING
        return next((status for status in (Status.CANCELLED, Status.FAILED) if progress[status]), Status.DONE)

    @property
    def warning(self) -> str:
        if not self.unfinished:
            return ""
        fit = self.fits.filter(job__status__in=UNFINISHED).select_related("job").first()
        return fit.job.warning if fit else ""

    @property
    def failures(self) -> QuerySet[Fit]:
        return self.fits.filter(job__status=Status.FAILED).select_related("job", "replicate__dataset")


class Fit(models.Model):
    """One replicate of a run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="fits", db_index=False)
    replicate = models.ForeignKey(Replicate, models.PROTECT)
    job = models.OneToOneField(Job, models.PROTECT)
    seed = models.BigIntegerField()
    steps = models.JSONField(null=True, blank=True, help_text="The selector's steps_, as records.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "replicate"], name="one_fit_a_replicate")]

    def __str__(self) -> str:
        return f"{self.run.selector} on {self.replicate}"


def with_progress(runs: Iterable[Run]) -> list[Run]:
    """The runs, with the progress of all of them read in one query."""
    by_pk = {run.pk: run for run in runs}
    for run in by_pk.values():
        run.progress = dict.fromkeys([*Status.values, "total"], 0)
    for pk, status, count in (
        Fit.objects.filter(run__in=by_pk).values_list("run", "job__status").annotate(Count("pk"))
    ):
        by_pk[pk].progress[status] = count
        by_pk[pk].progress["total"] += count
    return list(by_pk.values())
