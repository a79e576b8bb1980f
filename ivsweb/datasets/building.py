"""The jobs that build ZIPs, and the way back into them."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import default_storage

from benchmark_core.datasets.archive import Archive, write_archive, write_bundle
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source
from benchmark_core.datasets.info import Source
from ivsweb.datasets.models import Collection, Dataset, Track
from ivsweb.jobs.leases import finishing
from ivsweb.jobs.models import Job, Tier
from ivsweb.jobs.queueing import enqueue


def build_archive(job: Job) -> None:
    dataset = Dataset.objects.select_related("collection").get(job=job)
    collection = dataset.collection
    if collection.track == Track.BLIND:
        stored = store_archive(
            round_sources(collection.slug, collection.seed)[dataset.name], with_truth=False
        )
    else:
        stored = store_archive(suite_source(dataset.name))

    with finishing(job):
        collection.lock()  # or two last builds would each leave the bundle to the other
        Dataset.objects.filter(pk=dataset.pk).update(**stored)
        if not collection.datasets.filter(sha256="").exists():
            collection.job = enqueue("bundle", priority=Tier.FIRST.priority())
            collection.save(update_fields=["job"])


def build_bundle(job: Job) -> None:
    collection = Collection.objects.get(job=job)

    def archives() -> Iterator[tuple[str, IO[bytes]]]:
        for dataset in collection.datasets.all():
            with default_storage.open(dataset.archive.name) as file:
                yield dataset.name, file

    stored, _ = _store(f"collections/{collection.slug}", lambda target: write_bundle(target, archives()))
    with finishing(job):
        Collection.objects.filter(pk=collection.pk).update(**stored)


def store_archive(source: Source, with_truth: bool = True) -> dict[str, Any]:
    """Write a dataset's ZIP to storage, and return the values of the Dataset's fields."""
    stored, checksum = _store(
        f"datasets/{source.info.name}", lambda target: write_archive(target, source, with_truth=with_truth)
    )
    return stored | {"checksum": checksum}


def _store(stem: str, write: Callable[[IO[bytes]], Any]) -> tuple[dict[str, Any], Any]:
    with TemporaryFile() as draft:
        outcome = write(draft)
        draft.seek(0)
        sha256 = hashlib.file_digest(draft, "sha256").hexdigest()
        size = draft.tell()
        draft.seek(0)
        # Named by content, so that a worker that has lost its lease cannot replace a published file.
        name = default_storage.save(f"{stem}-{sha256[:16]}.zip", File(draft))
    return {"archive": name, "sha256": sha256, "size": size}, outcome


@contextmanager
def opened(dataset: Dataset) -> Iterator[Archive]:
    with default_storage.open(dataset.archive.name) as file, Archive(file) as archive:
        yield archive
