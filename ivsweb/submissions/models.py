from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxLengthValidator, URLValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from ivsweb.datasets.models import Collection, Part, Replicate
from ivsweb.jobs.models import Job, Status


class Origin(models.TextChoices):
    UPLOAD = "upload", "self-reported"
    SITE = "site", "run by this site"
    BASELINE = "baseline", "baseline"


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, user: Any) -> Self:
        """A withdrawn entry stays visible to its owner and to staff."""
        entries = self.filter(collection__in=Collection.objects.visible_to(user))
        if user.is_staff:
            return entries
        standing = Q(withdrawn_at=None)
        return entries.filter(standing | Q(owner=user) if user.is_authenticated else standing)

    def with_status(self) -> Self:
        return self.select_related("collection", "owner", "job").defer("job__payload")


def _text(verbose_name: str, limit: int, help_text: str) -> models.TextField:
    return models.TextField(
        verbose_name, blank=True, validators=[MaxLengthValidator(limit)], help_text=help_text
    )


class Entry(models.Model):
    """One algorithm's selections on one collection."""

    DETAILS = ("algorithm", "description", "parameters", "code_url", "citation", "ordered")

    collection = models.ForeignKey(Collection, models.PROTECT, related_name="entries")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.UPLOAD)
    algorithm = models.CharField(max_length=80, help_text="The name to show on the leaderboard.")
    description = _text("description", 5000, "What the algorithm does, in a few sentences.")
    parameters = _text("parameters", 5000, "The settings that you ran it with.")
    code_url = models.CharField(
        "link to the code", max_length=500, blank=True, validators=[URLValidator(["http", "https"])]
    )
    citation = _text("citation", 2000, "The paper to cite for the algorithm.")
    ordered = models.BooleanField(
        "the inputs are listed in the order chosen", default=False, help_text="Order never affects a score."
    )
    developed_on_suite = models.BooleanField(default=False)
    notes = models.JSONField(default=list, blank=True, help_text="How the uploaded file was interpreted.")
    fingerprint = models.CharField(max_length=64, blank=True, editable=False)
    job = models.OneToOneField(Job, models.PROTECT, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    scored_at = models.DateTimeField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    superseded = models.BooleanField(default=False, help_text="Not its owner's latest when the round closed.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["owner", "fingerprint"])]

    def __str__(self) -> str:
        return self.algorithm

    def get_absolute_url(self) -> str:
        return reverse("submissions:entry", args=[self.pk])

    @property
    def status(self) -> str:
        if self.withdrawn_at:
            return "withdrawn"
        if self.scored_at:
            return "scored"
        return self.job.status if self.job else Status.WAITING  # a reference run has no job of its own

    def managed_by(self, user: Any) -> bool:
        return user.is_staff or (user.is_authenticated and self.owner_id == user.pk)

    def notes_for(self, user: Any) -> list[str]:
        """The notes quote the file, and so some of its selections."""
        return self.notes if user.is_authenticated and self.owner_id == user.pk else []


class Result(models.Model):
    """What an entry selected on one replicate: k true inputs and p extraneous ones."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="results", db_index=False)
    replicate = models.ForeignKey(Replicate, models.PROTECT, db_index=False)
    selected = models.JSONField()
    k = models.PositiveSmallIntegerField()
    p = models.PositiveSmallIntegerField()
    seconds = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "replicate"], name="one_result_a_replicate")]

    def __str__(self) -> str:
        return f"{self.entry} on {self.replicate}"


class ScorecardQuerySet(models.QuerySet["Scorecard"]):
    def current(self, collection: Collection) -> Self:
        """The cards of the part that counts now. An open round has only those that cover it."""
        cards = self.filter(entry__collection=collection, part=collection.part)
        return cards.filter(complete=True) if collection.secret else cards

    def counting(self, collection: Collection) -> Self:
        """The cards that stand on the collection's leaderboard."""
        return self.current(collection).filter(entry__withdrawn_at=None, entry__superseded=False)


class Scorecard(models.Model):
    """An entry's results on one part of its collection, packed as `benchmark_core.tallies` defines."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="scorecards", db_index=False)
    part = models.CharField(max_length=10, choices=Part)
    complete = models.BooleanField()
    tallies = models.BinaryField()
    outcomes = models.BinaryField(help_text="Sorted by dataset, then by replicate.")

    objects = ScorecardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "part"], name="one_scorecard_a_part")]

    def __str__(self) -> str:
        return f"{self.entry} ({self.part})"
