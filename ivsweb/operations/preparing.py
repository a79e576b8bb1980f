"""Bringing a database up to date and stocking it. Every step is safe to repeat."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import transaction

from benchmark_core.datasets.catalogue import DATASETS, suite_source
from ivsweb.accounts.first_admin import ensure_admin
from ivsweb.datasets.models import SUITE, Collection, Track
from ivsweb.datasets.registration import register_recipes
from ivsweb.jobs import queueing
from ivsweb.jobs.models import Job, Tier
from ivsweb.rounds.services import open_round
from ivsweb.submissions.services import add_baselines


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    call_command("createcachetable", verbosity=0)


def stock() -> Collection:
    """Give a new site its first administrator, the suite and a blind round. Workers build the files."""
    with transaction.atomic():
        ensure_admin()
        suite, new = Collection.objects.get_or_create(
            slug=SUITE, defaults={"title": "The benchmark suite", "track": Track.OPEN}
        )
        if new:
            names = _suite_names()
            register_recipes(suite, map(suite_source, names), Tier.FIRST)
            add_baselines(suite)
            if names != ["Miller"]:  # the one dataset with no blind form
                open_round()
        # Whatever stopped a build, such as a full disk, may have been mended since.
        queueing.retry(Job.objects.filter(kind__in=["archive", "bundle"]))
    return suite


def _suite_names() -> list[str]:
    if unknown := set(settings.SUITE_DATASETS) - set(DATASETS):
        raise CommandError(f"IVS_DATASETS names no dataset of the suite: {', '.join(sorted(unknown))}")
    return [name for name in DATASETS if name in (settings.SUITE_DATASETS or DATASETS)]
