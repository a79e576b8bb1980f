"""Opening and closing blind rounds."""

from django.db import transaction
from django.utils import timezone

from benchmark_core.datasets.blind import new_seed, round_sources
from benchmark_core.problems import InputError
from ivsweb.datasets.models import SUITE, Collection, Track
from ivsweb.datasets.registration import register_recipes
from ivsweb.jobs.models import Status, Tier
from ivsweb.rounds.models import Round
from ivsweb.submissions.models import Origin
from ivsweb.submissions.services import add_baselines


@transaction.atomic
def open_round() -> Collection:
    suite = Collection.objects.get(slug=SUITE)
    suite.lock()  # two rounds must not open at once
    if still_open := Round.objects.filter(closed_at=None).first():
        raise InputError(f"{still_open} is still open. Close it first.")
    number, seed = Round.objects.count() + 1, new_seed()
    slug = f"R{number}"
    carried = {f"{slug}-{name}" for name in suite.datasets.values_list("name", flat=True)}
    sources = [source for name, source in round_sources(slug, seed).items() if name in carried]
    if not sources:
        raise InputError("None of this site's datasets has a blind form.")

    collection = Collection.objects.create(
        slug=slug, title=f"Blind round {number}", track=Track.BLIND, seed=seed
    )
    register_recipes(collection, sources, Tier.USUAL)
    add_baselines(collection)
    return collection


@transaction.atomic
def close_round(collection: Collection) -> None:
    """Publish the seed and the truth, and fix which entries the final ranking counts."""
    collection.lock()
    if not collection.secret:
        raise InputError(f"{collection} is not an open round.")
    # Settled now, so that nobody can choose among their entries by withdrawing one afterwards.
    standing = collection.entries.filter(origin=Origin.UPLOAD, withdrawn_at=None).exclude(
        job__status=Status.FAILED
    )
    rows = standing.order_by("pk").values_list("owner", "algorithm", "pk")
    latest = {(owner, algorithm.casefold()): pk for owner, algorithm, pk in rows}
    collection.entries.filter(origin=Origin.UPLOAD).exclude(pk__in=latest.values()).update(superseded=True)
    collection.closed_at = timezone.now()
    collection.save(update_fields=["closed_at"])
