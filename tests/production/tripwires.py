"""Settings for a site whose workers can be held up, or crashed, at a chosen point of a chosen job.

A point is a job's kind, or `fit-NUMBER`, where the result is computed but not yet stored. At `sync` a ZIP is
written but not yet in place. `Wires` is the test's end.
"""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from django.apps import AppConfig

from ivsweb.settings import *  # noqa: F403

INSTALLED_APPS = ["tests.production.tripwires.Tripwires", *INSTALLED_APPS]  # noqa: F405


class Tripwires(AppConfig):
    name = "tests.production"

    def ready(self):
        from ivsweb.jobs import leases

        finishing, fsync = leases.finishing, os.fsync

        def finish_past_wire(job):
            passing(f"fit-{job.fit.replicate.number}" if job.kind == "fit" else job.kind)
            return finishing(job)

        def sync_past_wire(descriptor):
            passing("sync")
            fsync(descriptor)

        leases.finishing, os.fsync = finish_past_wire, sync_past_wire


def passing(point):
    wire = Path(os.environ["TRIPWIRES"], point)
    with wire.with_suffix(".passed").open("a") as log:
        log.write(f"{os.getpid()}\n")
    if wire.with_suffix(".crash").exists():
        os.kill(os.getpid(), signal.SIGKILL)
    with suppress(FileNotFoundError):  # only the first to come is held
        held = wire.with_suffix(".hold").rename(wire.with_suffix(f".held{os.getpid()}"))
        while held.exists():
            time.sleep(0.02)
