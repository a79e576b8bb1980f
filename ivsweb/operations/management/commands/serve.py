import hashlib
import os
import signal
import socket
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from ivsweb.accounts.first_admin import FIRST_ADMIN, invitation_path
from ivsweb.jobs import leases
from ivsweb.jobs.broker import send_wake_up
from ivsweb.jobs.models import Job, Queue, Worker
from ivsweb.jobs.pulse import beat_once
from ivsweb.jobs.sweeping import WORKER_DIED
from ivsweb.operations.management.commands import prepare
from ivsweb.operations.management.commands.sweep import tidy_up
from ivsweb.operations.preparing import migrate, stock
from ivsweb.operations.supervising import Child, data_folder_held, listen_on_loopback
lazy from ivsweb.runs.services import start_default_runs

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Command(BaseCommand):
    help = "Run the whole site on this machine: pages, workers and the sweeper. Ctrl-C stops it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free one.")
        cores = os.process_cpu_count() or 1
        parser.add_argument("--workers", type=int, default=cores, help="Reference fits at a time.")
        prepare.Command().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, _interrupt_once)
        with suppress(KeyboardInterrupt), data_folder_held(), listen_on_loopback(options["port"]) as listener:
            self.serve(listener, options["workers"], not options["no_reference_runs"])

    def serve(self, listener: socket.socket, workers: int, reference_runs: bool) -> None:
        # The workers keep their names, so that a start knows which jobs the last one left.
        name = f"{socket.gethostname()}-{hashlib.sha256(bytes(settings.DATA_DIR)).hexdigest()[:8]}"
        own_workers = [f"{queue}@{name}" for queue in Queue.values]
        own_jobs = Job.objects.filter(worker__in=own_workers)

        if settings.EMBEDDED_BROKER:  # old messages are worth nothing, since the database owns the jobs
            for leftover in settings.DATA_DIR.glob(f"{settings.EMBEDDED_BROKER.name}*"):
                leftover.unlink()
        migrate()
        suite = stock()
        leases.release(own_jobs, WORKER_DIED)
        for queue in Queue.values:
            send_wake_up(queue)  # creates the embedded broker's tables before workers can race to

        with ExitStack() as stack:
            stack.callback(Worker.objects.filter(name__in=own_workers).delete)
            stack.callback(leases.hand_back, own_jobs)

            def start(*arguments: str, **options: Any) -> Child:
                child = Child(*arguments, **options)
                stack.callback(child.stop)
                return child

            children = [
                start("web", f"--bind=fd://{listener.fileno()}", fds=[listener.fileno()]),
                start("worker", Queue.SCORING.value, f"--name={name}"),
                start("worker", Queue.RUNS.value, f"--name={name}", f"--concurrency={workers}"),
            ]
            if reference_runs:
                start_default_runs(suite)  # slow to import, so after the web's start
            self.announce(f"http://127.0.0.1:{listener.getsockname()[1]}")
            while True:
                beat_once(tidy_up)
                time.sleep(settings.JOB_PULSE_SECONDS)
                for child in children:
                    child.revive()

    def announce(self, address: str) -> None:
        lines = [f"IVS Bench is at {address}/", f"Its data are in {settings.DATA_DIR}"]
        if path := invitation_path():
            lines.append(f"Choose a password for the user {FIRST_ADMIN} at {address}{path}")
        self.stdout.write("\n".join([*lines, "Ctrl-C stops it, and the next start goes on from there."]))
        self.stdout.flush()


def _interrupt_once(*_: object) -> None:
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)  # a second Ctrl-C must not cut the tidying short
    raise KeyboardInterrupt
