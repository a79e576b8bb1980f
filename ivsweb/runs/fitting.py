"""The job that fits one selector to one replicate."""

from functools import lru_cache

from django.core.files.storage import default_storage

from benchmark_core.datasets.archive import Archive
from benchmark_core.scoring import Selection
from benchmark_core.selectors.running import run_selector
from ivsweb.jobs.leases import finishing
from ivsweb.jobs.models import Job
from ivsweb.runs.models import Fit
from ivsweb.submissions.scoring import record


def fit_replicate(job: Job) -> None:
    fit = Fit.objects.select_related("run__entry__collection", "replicate__dataset").get(job=job)
    dataset, number = fit.replicate.dataset, fit.replicate.number
    table = _archive(dataset.archive.name).replicate(number)
    outcome = run_selector(fit.run.selector, table.X, table.y, fit.seed, fit.run.parameters)
    with finishing(job):
        Fit.objects.filter(pk=fit.pk).update(steps=outcome.steps)
        record(fit.run.entry, [Selection(dataset.name, number, outcome.selected, outcome.seconds)])


@lru_cache(maxsize=1)
def _archive(name: str) -> Archive:
    """Jobs come a dataset at a time, so a worker fetches each ZIP from storage once."""
    return Archive(default_storage.open(name))
