import signal
import socket
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from ivsweb.accounts.allowances import forget_past_windows
from ivsweb.jobs.models import Worker
from ivsweb.jobs.pulse import beat_once, report_alive, sign_off
from ivsweb.jobs.sweeping import sweep

SWEEPER_NAME = f"{Worker.SWEEPER}@{socket.gethostname()}"


def tidy_up() -> None:
    report_alive(SWEEPER_NAME, Worker.SWEEPER)
    sweep()
    forget_past_windows()


class Command(BaseCommand):
    help = "Keep sending again the jobs that were lost with a worker or a message."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            while True:
                beat_once(tidy_up)
                time.sleep(settings.JOB_PULSE_SECONDS)
        sign_off(SWEEPER_NAME)
