"""Permanent links and BibTeX."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from benchmark_core.exports import bibtex
from ivsweb.datasets.models import Dataset
from ivsweb.submissions.models import Entry


class Citation(NamedTuple):
    url: str
    bibtex: str


def cite_entry(request: HttpRequest, entry: Entry) -> Citation:
    url = _permanent(request, entry.get_absolute_url())
    record = bibtex(
        f"ivsbench-entry-{entry.pk}",
        title=f"{entry.algorithm} on {entry.collection}",
        author=str(entry.owner or "IVS Bench"),
        year=entry.created_at.year,
        url=url,
        note=f"Entry {entry.pk}, {entry.get_origin_display()}",
    )
    return Citation(url, record)


def cite_dataset(request: HttpRequest, dataset: Dataset) -> Citation:
    url = _permanent(request, dataset.get_absolute_url())
    record = bibtex(
        f"ivsbench-{dataset.name}",
        title=f"The {dataset.name} dataset",
        author=str(dataset.collection.owner or "IVS Bench"),
        year=dataset.collection.created_at.year,
        url=url,
        note=f"Version {dataset.info.version}, {dataset.info.licence}",
    )
    return Citation(url, record)


def _permanent(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
