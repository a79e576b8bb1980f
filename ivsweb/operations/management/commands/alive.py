import socket
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ivsweb.jobs.models import Worker
from ivsweb.operations.health import ROLES


class Command(BaseCommand):
    help = "Fail unless a worker, or the sweeper, on this host has given a recent sign of life."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=ROLES)

    def handle(self, *args: Any, **options: Any) -> None:
        role = options["role"]
        if not Worker.objects.alive().filter(name__startswith=f"{role}@{socket.gethostname()}").exists():
            raise CommandError(f"No {role} process on this host has given a recent sign of life.")
