"""The one Celery task, and the one policy for jobs that go wrong."""

import logging
import time
from uuid import uuid4

from celery import Task
from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from benchmark_core.problems import InputError
from ivsweb.celery import app
from ivsweb.jobs import leases
from ivsweb.jobs.models import Job
from ivsweb.jobs.pulse import pulsing
from ivsweb.jobs.queueing import KINDS, wake

logger = logging.getLogger(__name__)


@app.task(name="drain", bind=True)
def drain(task: Task, queue: str) -> None:
    """Work through waiting jobs for one shift."""
    lease, shift_end = uuid4(), time.monotonic() + settings.JOB_SHIFT_SECONDS
    relief_called = False
    with pulsing(lambda: leases.renew(lease)):
        while job := leases.claim(queue, lease, task.request.hostname):
            if not relief_called and Job.objects.claimable(queue).exists():
                wake(queue)  # recruits an idle worker, or else starts the next shift
                relief_called = True
            perform(job)
            if time.monotonic() > shift_end:
                if not relief_called:
                    wake(queue)
                return


def perform(job: Job) -> None:
    _, handler = KINDS[job.kind]
    try:
        import_string(handler)(job)
    except leases.LeaseLost:
        pass
    except InputError as error:
        leases.fail(leases.held(job), str(error))
    except Exception as error:
        logger.exception("%s failed", job)
        close_old_connections()
        # The reason is public, and an exception's own text can hold paths or data.
        cause = getattr(error, "strerror", None) or type(error).__name__
        reason = f"The job ended with an error on our side ({cause})."
        leases.release(leases.held(job), reason, delay=settings.JOB_PULSE_SECONDS * job.attempts)
