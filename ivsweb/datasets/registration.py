"""Putting datasets on the site. Their truth is stored at once, so scoring never waits for a build."""

from collections.abc import Iterable

from benchmark_core.datasets.info import Source
from ivsweb.datasets.models import Collection, Dataset, Replicate
from ivsweb.jobs.models import Tier
from ivsweb.jobs.queueing import enqueue


def register(collection: Collection, source: Source) -> Dataset:
    info = source.info
    dataset = Dataset.objects.create(collection=collection, name=info.name, facts=info.to_json())
    Replicate.objects.bulk_create(
        Replicate(dataset=dataset, number=number, relevant=source.relevant(number)) for number in info.numbers
    )
    return dataset


def register_recipes(collection: Collection, sources: Iterable[Source], tier: Tier) -> None:
    """Register datasets that a worker has yet to generate."""
    for source in sources:
        dataset = register(collection, source)
        dataset.job = enqueue("archive", priority=tier.priority(dataset.cells))
        dataset.save(update_fields=["job"])
