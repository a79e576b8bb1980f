from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from ivsweb.accounts.first_admin import invitation_path
from ivsweb.operations.preparing import migrate, stock
lazy from ivsweb.runs.services import start_default_runs


class Command(BaseCommand):
    help = "Migrate the database, and queue what a new site needs. Safe to repeat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-reference-runs", action="store_true", help="Start no algorithm unasked.")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        suite = stock()
        if not options["no_reference_runs"]:
            start_default_runs(suite)
        if invitation_path():
            self.stdout.write("To sign in as the first administrator, run: ivsweb invite")
