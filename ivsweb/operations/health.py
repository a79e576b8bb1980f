"""Whether the site's parts are alive."""

from dataclasses import dataclass
from datetime import datetime

from django.db import Error
from django.db.models import Count, Min
from django.utils import timezone

from ivsweb.jobs.broker import broker_answers
from ivsweb.jobs.models import Job, Queue, Status, Worker

ROLES = [*Queue.values, Worker.SWEEPER]


@dataclass(frozen=True)
class Sign:
    """A worker's last sign of life. It goes by number, since its name holds its host's."""

    id: int
    role: str
    slots: int
    seen_at: datetime
    alive: bool


@dataclass(frozen=True)
class Backlog:
    queue: str
    waiting: int
    oldest_seconds: int | None


@dataclass(frozen=True)
class Health:
    database: bool
    broker: bool
    workers: list[Sign]
    queues: list[Backlog]

    @property
    def unmanned(self) -> list[str]:
        return [role for role in ROLES if not any(sign.alive and sign.role == role for sign in self.workers)]

    @property
    def ok(self) -> bool:
        return self.database and self.broker and not self.unmanned


def check_health() -> Health:
    broker = broker_answers(Queue.SCORING)
    try:
        return Health(True, broker, _signs(), [_backlog(queue) for queue in Queue.values])
    except Error:
        return Health(False, broker, [], [])


def _signs() -> list[Sign]:
    alive = set(Worker.objects.alive().values_list("pk", flat=True))
    workers = Worker.objects.order_by("role", "pk")
    return [Sign(each.pk, each.role, each.slots, each.seen_at, each.pk in alive) for each in workers]


def _backlog(queue: str) -> Backlog:
    waiting = Job.objects.filter(status=Status.WAITING, queue=queue).aggregate(
        count=Count("pk"), since=Min("due_at")
    )
    age = waiting["since"] and max(0, int((timezone.now() - waiting["since"]).total_seconds()))
    return Backlog(queue, waiting["count"], age)
