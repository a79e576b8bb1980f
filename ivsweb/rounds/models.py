from django.db import models

from ivsweb.datasets.models import Collection, Track


class RoundManager(models.Manager["Round"]):
    def get_queryset(self) -> models.QuerySet[Round]:
        return super().get_queryset().filter(track=Track.BLIND)


class Round(Collection):
    """A collection of the blind track."""

    objects = RoundManager()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = "blind round"
