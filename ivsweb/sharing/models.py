from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import models
from django.urls import reverse

from ivsweb.datasets.models import Dataset
from ivsweb.jobs.models import Job, Status

LICENCES = ["CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC0 1.0"]


class ContributionQuerySet(models.QuerySet["Contribution"]):
    def visible_to(self, user: Any) -> Self:
        mine = self if user.is_staff else self.filter(owner=user.pk)
        return mine.select_related("job", "dataset__collection").order_by("-pk")


class Contribution(models.Model):
    """An uploaded dataset on its way to the catalogue."""

    DETAILS = ("name", "relevant", "output", "description", "properties", "licence", "citation")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    name = models.CharField(
        max_length=40,
        validators=[
            RegexValidator(r"^[A-Za-z][A-Za-z0-9_-]+\Z", "Use letters, digits, - and _, a letter first.")
        ],
        help_text="Permanent: results files refer to the dataset by it.",
    )
    upload = models.FileField(max_length=200)
    filename = models.CharField(max_length=255)
    relevant = models.TextField(
        "true inputs",
        validators=[MaxLengthValidator(20_000)],
        help_text="Column names, parted by spaces or commas.",
    )
    output = models.CharField(
        "output column", max_length=200, blank=True, help_text="The last column, if left empty."
    )
    description = models.TextField(
        validators=[MaxLengthValidator(5000)],
        help_text="Where the data come from, and how the true inputs are known.",
    )
    properties = models.JSONField(default=list, blank=True)
    licence = models.CharField(
        max_length=40, choices=[(name, name) for name in LICENCES], default=LICENCES[0]
    )
    citation = models.TextField(blank=True, validators=[MaxLengthValidator(2000)])
    job = models.OneToOneField(Job, models.PROTECT)
    notes = models.JSONField(default=list, blank=True)
    dataset = models.OneToOneField(Dataset, models.SET_NULL, null=True, blank=True)
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ContributionQuerySet.as_manager()

    class Meta:
        verbose_name = "shared dataset"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sharing:contribution", args=[self.pk])

    @property
    def status(self) -> str:
        if self.declined:
            return "declined"
        if self.dataset:
            return "approved" if self.dataset.collection.published else "awaiting approval"
        return "failed" if self.job.status == Status.FAILED else "being checked"
