"""A shared dataset's way: upload, validation by a worker, and the staff's decision."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from benchmark_core.datasets.catalogue import DATASETS
from benchmark_core.problems import InputError
from ivsweb.accounts.allowances import DAY, spend
from ivsweb.accounts.models import User
from ivsweb.datasets.building import store_archive
from ivsweb.datasets.models import SUITE, Collection, Dataset, Track
from ivsweb.datasets.registration import register
from ivsweb.jobs.leases import finishing
from ivsweb.jobs.models import Job, Tier
from ivsweb.jobs.queueing import enqueue
from ivsweb.sharing.models import Contribution
from ivsweb.submissions.services import add_baselines
lazy from benchmark_core.datasets.shared import read_shared_dataset
lazy from ivsweb.runs.services import start_default_runs

# Kept for blind rounds and for later versions of the built-in datasets.
RESERVED = re.compile(rf"{SUITE}|R\d+([-_].*)?|({'|'.join(DATASETS)})[-_]?v\d+", re.IGNORECASE)


def contribute(owner: User, file: UploadedFile, details: Mapping[str, Any]) -> Contribution:
    _require_free_name(details["name"])
    limit = settings.SHARED_DATASETS_PER_DAY
    stored = default_storage.save(f"uploads/{uuid4().hex}", file)
    try:
        with transaction.atomic():
            spend(
                f"datasets/{owner.pk}",
                limit,
                DAY,
                f"You can upload {limit} datasets a day. Try again tomorrow.",
            )
            job = enqueue("validate", priority=Tier.FIRST.priority())
            return Contribution.objects.create(
                owner=owner, upload=stored, filename=str(file.name), job=job, **details
            )
    except Exception:
        default_storage.delete(stored)
        raise


def validate(job: Job) -> None:
    contribution = Contribution.objects.get(job=job)
    with contribution.upload.open() as file:
        details = {name: getattr(contribution, name) for name in Contribution.DETAILS}
        source = read_shared_dataset(file.read(), contribution.filename, **details)
    stored = store_archive(source)

    with finishing(job):
        Collection.objects.get(slug=SUITE).lock()  # two uploads must not take one name at once
        _require_free_name(contribution.name)
        collection = Collection.objects.create(
            slug=contribution.name,
            title=contribution.name,
            track=Track.SHARED,
            owner=contribution.owner,
            published=False,
            **{name: stored[name] for name in ("archive", "sha256", "size")},
        )
        dataset = register(collection, source)
        Dataset.objects.filter(pk=dataset.pk).update(**stored)
        Contribution.objects.filter(pk=contribution.pk).update(dataset=dataset, notes=source.notes)


@transaction.atomic
def approve(contribution: Contribution) -> None:
    collection = _awaiting_approval(contribution)
    collection.published = True
    collection.save(update_fields=["published"])
    add_baselines(collection)
    start_default_runs(collection)


@transaction.atomic
def decline(contribution: Contribution) -> None:
    """Free the name for a better upload. The uploaded file is kept."""
    collection = _awaiting_approval(contribution)
    Contribution.objects.filter(pk=contribution.pk).update(declined=True)
    collection.delete()
    transaction.on_commit(lambda: default_storage.delete(collection.archive.name))


def _awaiting_approval(contribution: Contribution) -> Collection:
    waiting = Collection.objects.filter(datasets__contribution=contribution, published=False)
    if collection := waiting.select_for_update(of=["self"]).first():
        return collection
    raise InputError(f"{contribution} is not awaiting approval.")


def _require_free_name(name: str) -> None:
    # Results files name datasets loosely, so names must differ in more than case and punctuation.
    def folded(text: str) -> str:
        return re.sub(r"[-_]", "", text.casefold())

    taken = {*DATASETS, *Dataset.objects.values_list("name", flat=True)}
    if RESERVED.fullmatch(name) or folded(name) in map(folded, taken):
        raise InputError(f"The name {name} is taken or reserved. Choose another.")
