"""Short ways to fill the site in tests that run inside it."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from benchmark_core.scoring import Selection
from benchmark_core.selections import write_selections
from ivsweb.accounts.tokens import create_token
from ivsweb.datasets.models import Replicate
from ivsweb.jobs import leases
from ivsweb.jobs.models import Queue
from ivsweb.jobs.tasks import perform
from ivsweb.submissions.services import submit
from ivsweb.submissions.uploads import read_upload


def work(*queues):
    """Do every waiting job, as a worker would."""
    for queue in queues or (Queue.RUNS, Queue.SCORING):
        while job := leases.claim(queue, uuid4(), "test"):
            perform(job)


def selections_on(collection, choose=lambda replicate: replicate.relevant):
    """A selection for each replicate: by default, the right one."""
    replicates = Replicate.objects.filter(dataset__collection=collection).select_related("dataset")
    return [
        Selection(each.dataset.name, each.number, tuple(choose(each))) for each in replicates.order_by("pk")
    ]


def results_file(selections):
    return SimpleUploadedFile("results.csv", write_selections(selections).encode())


def enter(owner, selections, algorithm="Mine", **details):
    """A scored entry."""
    entry = submit(owner, read_upload(results_file(selections)), {"algorithm": algorithm, **details})
    work(Queue.SCORING)
    entry.refresh_from_db()
    return entry


def api_client(user):
    return Client(headers={"Authorization": f"Bearer {create_token(user)}"}, enforce_csrf_checks=True)
