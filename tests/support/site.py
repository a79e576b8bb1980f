"""Short ways to fill the site in tests that run inside it."""

import io
from uuid import uuid4
from zipfile import ZipFile

import numpy as np
import pandas as pd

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


def dataset_zip(replicates=2):
    """A dataset to share, in which `flow` follows `rain` alone."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for number in range(1, replicates + 1):
            rain, wind, sun, noise = np.random.RandomState(number).normal(size=(4, 80))
            table = pd.DataFrame({"rain": rain, "wind": wind, "sun": sun, "flow": rain + noise / 10})
            archive.writestr(f"creek_{number}.csv", table.to_csv(index=False))
    return SimpleUploadedFile("creek.zip", content.getvalue())
