from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from ivsweb.accounts.first_admin import FIRST_ADMIN, invitation_path


class Command(BaseCommand):
    help = "Print a link with which the first administrator chooses a password."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (path := invitation_path()):
            raise CommandError(
                f"The link has been used. To set a new password: ivsweb changepassword {FIRST_ADMIN}"
            )
        self.stdout.write(f"{settings.SITE_URL or 'http://127.0.0.1:8000'}{path}")
