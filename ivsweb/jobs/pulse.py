"""Signs of life, given from a thread so that long computations do not silence them."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from ivsweb.jobs.models import Worker

logger = logging.getLogger(__name__)


def report_alive(name: str, role: str, slots: int = 1) -> None:
    Worker.objects.update_or_create(
        name=name, defaults={"role": role, "slots": slots, "seen_at": timezone.now()}
    )


def beat_once(beat: Callable[[], None]) -> None:
    """One beat, which outlives a database that is down."""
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

    threading.Thread(target=keep_beating, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
