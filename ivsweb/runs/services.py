"""Starting reference runs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from benchmark_core.problems import InputError
from benchmark_core.selectors import SELECTORS
from benchmark_core.selectors.running import replicate_seed
from ivsweb.accounts.models import User
from ivsweb.datasets.models import Collection, Dataset, Replicate
from ivsweb.jobs.models import Tier
from ivsweb.jobs.queueing import enqueue_many
from ivsweb.runs.models import Fit, Run
from ivsweb.submissions.models import Entry, Origin

PAPERS_SELECTORS = ("pmi", "iis")


@transaction.atomic
def start_run(
    selector: str,
    datasets: Sequence[Dataset],
    parameters: Mapping[str, Any] | None = None,
    started_by: User | None = None,
    tier: Tier = Tier.USUAL,
) -> Run:
    if len({dataset.collection_id for dataset in datasets}) != 1:
        raise InputError("Choose one or more datasets, all from one collection.")
    settings, changed = _settings(selector, parameters or {})
    kind = SELECTORS[selector]
    suffix = ", ".join(f"{name}={value}" for name, value in changed.items())
    entry = Entry.objects.create(
        collection=datasets[0].collection,
        origin=Origin.SITE,
        algorithm=f"{kind.label} ({suffix[:60]})" if changed else kind.label,
        description=kind.summary,
        parameters=json.dumps(settings),
        citation=kind.citation,
        ordered=kind.ordered,
        developed_on_suite=kind.developed_on_suite,
    )
    run = Run.objects.create(entry=entry, selector=selector, parameters=settings, started_by=started_by)

    by_pk = {dataset.pk: dataset for dataset in datasets}
    replicates = Replicate.objects.filter(dataset__in=datasets).order_by("dataset", "number")
    work = [(replicate, by_pk[replicate.dataset_id]) for replicate in replicates]
    jobs = enqueue_many(
        "fit", ({"priority": tier.priority(on.cells), "after_id": on.job_id} for _, on in work)
    )
    Fit.objects.bulk_create(
        Fit(run=run, replicate=replicate, job=job, seed=replicate_seed(dataset.name, replicate.number))
        for (replicate, dataset), job in zip(work, jobs, strict=True)
    )
    return run


@transaction.atomic
def start_default_runs(collection: Collection) -> None:
    """Run each quick selector that has not been run on the whole collection, the paper's two first."""
    collection.lock()
    datasets = list(collection.datasets.all())
    begun = set(
        Run.objects.filter(entry__collection=collection, started_by=None).values_list("selector", flat=True)
    )
    for name, kind in SELECTORS.items():
        if kind.quick and name not in begun:
            start_run(name, datasets, tier=Tier.USUAL if name in PAPERS_SELECTORS else Tier.LAST)


def _settings(selector: str, parameters: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """All of a run's parameters, and those among them that are not the defaults."""
    defaults = SELECTORS[selector]().get_params()
    defaults.pop("random_state", None)  # each replicate has its own seed
    if strangers := parameters.keys() - defaults.keys():
        raise InputError(f"{selector} has no parameter {min(strangers)!r}. It has: {', '.join(defaults)}.")
    try:
        SELECTORS[selector](**parameters)._validate_params()
        json.dumps(parameters, allow_nan=False)
    except ValueError as error:
        raise InputError(str(error)) from None
    return defaults | dict(parameters), {
        name: value for name, value in parameters.items() if value != defaults[name]
    }
