from collections import Counter
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Count, QuerySet
from django.urls import reverse

from ivsweb.datasets.models import Replicate
from ivsweb.jobs.models import Job, Status
from ivsweb.submissions.models import Entry


class Run(models.Model):
    """A built-in selector on some datasets. Its selections and CPU times are its entry's results."""

    entry = models.OneToOneField(Entry, models.CASCADE)
    selector = models.CharField(max_length=40)
    parameters = models.JSONField(default=dict, blank=True)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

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
        counts = Counter(dict(self.fits.values_list("job__status").annotate(Count("pk"))))
        return {status: counts[status] for status in Status.values} | {"total": counts.total()}

    @property
    def status(self) -> str:
        progress = self.progress
        if progress[Status.WAITING] == progress["total"]:
            return Status.WAITING
        if progress[Status.WAITING] or progress[Status.RUNNING]:
            return Status.RUNNING
        return next((status for status in (Status.CANCELLED, Status.FAILED) if progress[status]), Status.DONE)

    @property
    def failures(self) -> QuerySet["Fit"]:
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
