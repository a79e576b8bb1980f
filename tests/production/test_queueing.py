"""The rules of the queue that need no second process to show."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from ivsweb.jobs import leases, queueing
from ivsweb.jobs.models import Job, Queue, Status
from ivsweb.jobs.sweeping import sweep

pytestmark = pytest.mark.django_db


def test_a_slow_clock_delays_no_new_job_but_a_second_attempt_waits():
    job = queueing.enqueue("score", due_at=timezone.now() + timedelta(hours=1))
    claimed = leases.claim(Queue.SCORING, uuid4(), "slow")
    assert claimed == job
    leases.release(leases.held(claimed), "It went wrong.", delay=3600)
    assert leases.claim(Queue.SCORING, uuid4(), "slow") is None


@pytest.mark.parametrize("asked", [0, 1])
def test_a_retry_revives_a_failed_build_and_all_that_it_stranded(asked):
    build = queueing.enqueue("archive", status=Status.FAILED)
    jobs = [build, *queueing.enqueue_many("fit", [{"after": build}] * 2)]
    cancelled = queueing.enqueue("fit", after=build, status=Status.CANCELLED)
    sweep()
    assert not Job.objects.filter(status=Status.WAITING)

    assert queueing.retry(Job.objects.filter(pk=jobs[asked].pk)) == 3
    assert list(Job.objects.exclude(status=Status.WAITING)) == [cancelled]
