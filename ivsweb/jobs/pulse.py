"""Signs of life, given from a thread so that long computations do not silence them."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from ivsweb.jobs.models import Worker

logger = logging.getLogger(__name__)

# A pool that replaces a process must not fork in mid-beat: the child would inherit the connection's locks.
_beating = threading.Lock()
os.register_at_fork(
    before=_beating.acquire, after_in_parent=_beating.release, after_in_child=_beating.release
)


def report_alive(name: str, role: str, slots: int = 1) -> None:
    Worker.objects.update_or_create(
        name=name, defaults={"role": role, "slots": slots, "seen_at": timezone.now()}
    )


def sign_off(name: str) -> None:
    beat_once(Worker.objects.filter(name=name).delete)


def beat_once(beat: Callable[[], object]) -> None:
    """One beat, which outlives a database that is down."""
    with _beating:
        try:
            beat()
        except Error as error:
            logger.warning("The database is out of reach (%s)", type(error).__name__)
        finally:
            connection.close()  # the process may fork, and the server may restart, before the next


@contextmanager
def pulsing(beat: Callable[[], None]) -> Iterator[None]:
    stopped = threading.Event()

    def keep_beating() -> None:
        while not stopped.wait(settings.JOB_PULSE_SECONDS):
            beat_once(beat)

    thread = threading.Thread(target=keep_beating, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
