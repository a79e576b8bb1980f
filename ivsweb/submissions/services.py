"""Creating and withdrawing entries."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from benchmark_core.problems import InputError
from benchmark_core.scoring import Selection
from ivsweb.accounts.allowances import DAY, spend
from ivsweb.accounts.models import User
from ivsweb.datasets.models import Collection
from ivsweb.jobs import queueing
from ivsweb.jobs.models import Job, Status
from ivsweb.submissions.models import Entry, Origin
from ivsweb.submissions.uploads import Upload


def submit(owner: User, upload: Upload, details: Mapping[str, Any]) -> Entry:
    """Store an upload for a worker to score. A repeat of a standing entry returns that entry."""
    entry = Entry(owner=owner, collection=upload.collection, notes=upload.notes, **details)
    payload = _payload(upload.selections)
    identity = [[getattr(entry, name) for name in Entry.DETAILS], payload]
    entry.fingerprint = hashlib.sha256(json.dumps(identity).encode()).hexdigest()

    with transaction.atomic():
        entry.collection.lock()  # or a twin of this request, or the round's closing, could overtake it
        if twin := _standing_twin(entry):
            queueing.retry(Job.objects.filter(entry=twin, status=Status.FAILED))
            return twin
        if entry.collection.closed_at:
            raise InputError(f"{entry.collection} is closed. A dry run still scores results on it.")
        _spend_quota(owner, entry.collection)
        entry.job = queueing.enqueue("score", payload=payload)
        entry.save()
    return entry


def withdraw(entry: Entry) -> None:
    """Take an entry off the board. It still counts against the day's quota."""
    Entry.objects.filter(pk=entry.pk, withdrawn_at=None).update(withdrawn_at=timezone.now())


def add_baselines(collection: Collection) -> None:
    datasets = [dataset.info for dataset in collection.datasets.all()]
    for name, everything in (("everything", True), ("nothing", False)):
        selections = (
            Selection(info.name, number, info.candidates if everything else ())
            for info in datasets
            for number in info.numbers
        )
        Entry.objects.create(
            collection=collection,
            origin=Origin.BASELINE,
            algorithm=f"Select {name}",
            description=f"Selects {name}, whatever the data. An algorithm must beat this to be of any use.",
            job=queueing.enqueue("score", payload=_payload(selections)),
        )


def _payload(selections: Iterable[Selection]) -> list[tuple[Any, ...]]:
    return sorted((each.dataset, each.replicate, each.selected, each.seconds) for each in selections)


def _standing_twin(entry: Entry) -> Entry | None:
    standing = Entry.objects.filter(owner=entry.owner, collection=entry.collection, withdrawn_at=None)
    twin = standing.filter(fingerprint=entry.fingerprint).last()
    # In a round the latest entry counts, so going back to an earlier one makes a new entry.
    if twin and entry.collection.secret and standing.filter(algorithm__iexact=twin.algorithm, pk__gt=twin.pk):
        return None
    return twin


def _spend_quota(owner: User, collection: Collection) -> None:
    kind, limit = (
        ("blind", settings.BLIND_ENTRIES_PER_DAY) if collection.secret else ("open", settings.ENTRIES_PER_DAY)
    )
    refusal = f"You have used today's {limit} {kind} entries. The count restarts at midnight UTC."
    spend(f"{kind} entries/{owner.pk}", limit, DAY, refusal)
