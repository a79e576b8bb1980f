import shutil
import sys
import zlib
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import BadZipFile

from django.core.management import BaseCommand, CommandError

from ivsweb.jobs.models import Worker
from ivsweb.operations.backups import restore
from ivsweb.operations.preparing import migrate


class Command(BaseCommand):
    help = "Fill a new database and the file storage from a backup, whichever database it was taken from."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="What `ivsweb backup` wrote, or - for standard input.")

    def handle(self, *args: Any, **options: Any) -> None:
        piped = options["file"] == "-"
        try:
            with TemporaryFile() if piped else Path(options["file"]).open("rb") as source:
                if piped:  # a ZIP is read from its end
                    shutil.copyfileobj(sys.stdin.buffer, source)
                restore(source)
        except (BadZipFile, zlib.error) as error:
            raise CommandError(f"The backup is damaged or incomplete: {error}") from None
        except OSError as error:
            raise CommandError(f"The restore failed: {error}") from None
        migrate()
        Worker.objects.all().delete()  # they served the old site
        self.stdout.write("The site is restored.")
