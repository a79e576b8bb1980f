from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse

from benchmark_core.datasets.blind import is_shown, seed_digest
from benchmark_core.datasets.info import DatasetInfo
from ivsweb.jobs.models import Job

SUITE = "suite"


class Track(models.TextChoices):
    OPEN = "open"
    BLIND = "blind"
    SHARED = "shared"


class Part(models.TextChoices):
    """The replicates that a ranking counts."""

    ALL = "all"
    SHOWN = "shown"  # a blind round's first third, while it is open
    FINAL = "final"  # its other two thirds, once it is closed


def part_holds(part: str, number: int) -> bool:
    return part == Part.ALL or is_shown(number) == (part == Part.SHOWN)


class Download(models.Model):
    """Something with a ZIP, which `job` builds once."""

    job = models.OneToOneField(Job, models.PROTECT, null=True, blank=True)
    archive = models.FileField(max_length=200, blank=True)
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.BigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def ready(self) -> bool:
        return bool(self.sha256)


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, user: Any) -> Self:
        if user.is_staff:
            return self.all()
        return self.filter(Q(published=True) | Q(owner=user) if user.is_authenticated else Q(published=True))

    def current(self, track: str) -> Collection | None:
        """The suite, or the latest blind round."""
        return self.filter(track=track, published=True).order_by("pk").last()


class Collection(Download):
    """The paper's suite, a blind round or a shared dataset: what an entry is ranked on."""

    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=100)
    track = models.CharField(max_length=10, choices=Track)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    published = models.BooleanField(default=True)
    seed = models.CharField(max_length=128, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('datasets:catalogue')}?collection={self.slug}"

    @property
    def download_path(self) -> str:
        return reverse("api:collection-download", args=[self.slug])

    def lock(self) -> None:
        """Hold the row, as it is now, until the transaction ends."""
        self.refresh_from_db(from_queryset=Collection.objects.select_for_update(no_key=True))

    @property
    def secret(self) -> bool:
        """Whether this is a round that is still open, whose truth nobody may learn, staff included."""
        return self.track == Track.BLIND and self.closed_at is None

    @property
    def seed_sha256(self) -> str | None:
        return seed_digest(self.seed) if self.seed else None

    @property
    def published_seed(self) -> str | None:
        return self.seed if self.closed_at else None

    @property
    def part(self) -> Part:
        if self.track != Track.BLIND:
            return Part.ALL
        return Part.SHOWN if self.secret else Part.FINAL

    def counted(self, info: DatasetInfo) -> list[int]:
        """The numbers of the replicates that the ranking counts now."""
        part = self.part
        return [number for number in info.numbers if part_holds(part, number)]


class DatasetQuerySet(models.QuerySet["Dataset"]):
    def visible_to(self, user: Any) -> Self:
        return self.filter(collection__in=Collection.objects.visible_to(user))

    def listed(self, track: str, slug: str | None = None) -> Self:
        """A collection's datasets, or else a track's: on the blind track, those of the current round."""
        if slug:
            return self.filter(collection__slug=slug)
        if track == Track.SHARED:
            return self.filter(collection__track=track)
        return self.filter(collection=Collection.objects.current(track))


class Dataset(Download):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="datasets")
    name = models.SlugField(unique=True)
    facts = models.JSONField(help_text="A DatasetInfo.")
    checksum = models.CharField(max_length=64, blank=True, help_text="SHA-256 of the CSV content.")

    objects = DatasetQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]  # the order of registration, which for the suite is the paper's
        constraints = [models.UniqueConstraint(Lower("name"), name="dataset_names_differ_beyond_case")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("datasets:dataset", args=[self.name])

    @property
    def download_path(self) -> str:
        return reverse("api:dataset-download", args=[self.name])

    @cached_property
    def info(self) -> DatasetInfo:
        return DatasetInfo.from_json(self.facts)

    @property
    def cells(self) -> int:
        """A replicate's size, by which small work goes first."""
        return self.info.n * self.info.p

    @property
    def rows_per_candidate(self) -> float:
        return self.info.n / self.info.p

    def published_truth(self) -> dict[int, list[str]] | None:
        """Each replicate's true inputs, unless they are still secret."""
        if self.collection.secret:
            return None
        return dict(self.replicates.order_by("number").values_list("number", "relevant"))


class Replicate(models.Model):
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="replicates")
    number = models.PositiveIntegerField()
    relevant = models.JSONField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dataset", "number"], name="one_replicate_a_number")]

    def __str__(self) -> str:
        return f"{self.dataset} replicate {self.number}"
