from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from benchmark_core.problems import InputError
from ivsweb.accounts.models import User
from ivsweb.accounts.tokens import create_token


class Command(BaseCommand):
    help = "Print a new API token for a user."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (user := User.objects.filter(username__iexact=options["username"]).first()):
            raise CommandError(f"There is no user named {options['username']}.")
        try:
            self.stdout.write(create_token(user))
        except InputError as error:
            raise CommandError(str(error)) from None
