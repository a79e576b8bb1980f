import os
import socket
import warnings
from argparse import ArgumentParser
from functools import partial
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand
from django.utils.module_loading import import_string

from ivsweb.celery import app
from ivsweb.jobs.broker import send_wake_up
from ivsweb.jobs.models import Queue
from ivsweb.jobs.pulse import beat_once, pulsing, report_alive, sign_off
from ivsweb.jobs.queueing import KINDS

BACKGROUND_NICENESS = 5


class Command(BaseCommand):
    help = "Run a Celery worker for one queue."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=Queue.values)
        parser.add_argument("--concurrency", type=int, default=1, help="Jobs at a time.")
        parser.add_argument("--name", default=f"{socket.gethostname()}-{os.getpid()}")

    def handle(self, *args: Any, **options: Any) -> None:
        queue, slots = options["queue"], options["concurrency"]
        name = f"{queue}@{options['name']}"
        beat = partial(report_alive, name, queue, slots)
        beat_once(beat)
        for home, handler in KINDS.values():
            if home == queue:
                import_string(handler)  # once, before the pool forks
        if queue == Queue.RUNS:
            os.nice(BACKGROUND_NICENESS)  # pages and scoring come first on a shared machine

        os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would import every view
        warnings.simplefilter("ignore", SecurityWarning)  # it warns root of pickles, which we never accept
        arguments = ["--quiet", "worker", f"--queues={queue}", f"--hostname={name}", f"--concurrency={slots}"]
        arguments += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        send_wake_up(queue)
        try:
            with pulsing(beat):
                app.worker_main(arguments)
        finally:
            sign_off(name)
