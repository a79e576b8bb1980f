"""Finding work that was lost with a worker or a message."""

from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from ivsweb.jobs import leases
from ivsweb.jobs.models import STOPPED, Job, Queue, Status, Worker
from ivsweb.jobs.queueing import STRANDED, wake

WORKER_DIED = "The worker died or ran out of time on this job."


def sweep() -> None:
    now = timezone.now()
    leases.release(Job.objects.filter(lease_ends_at__lt=now), WORKER_DIED)
    leases.fail(Job.objects.filter(status=Status.WAITING, after__status__in=STOPPED), STRANDED)
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()

    for queue in Queue:
        slots = Worker.objects.alive().filter(role=queue).aggregate(total=Sum("slots", default=0))["total"]
        busy = Job.objects.filter(queue=queue, status=Status.RUNNING).count()
        if busy < slots and Job.objects.claimable(queue).exists():
            wake(queue)
