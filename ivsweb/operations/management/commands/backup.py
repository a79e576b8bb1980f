import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management import BaseCommand, CommandError

from ivsweb.operations.backups import back_up


class Command(BaseCommand):
    help = "Write the database and the stored files to one ZIP. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="The ZIP to write, or - for standard output.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            lost = (
                back_up(sys.stdout.buffer) if options["file"] == "-" else _back_up_to(Path(options["file"]))
            )
        except OSError as error:
            raise CommandError(f"The backup failed: {error}") from None
        if lost:
            raise CommandError(f"The backup is written, but storage has lost these files: {', '.join(lost)}")


def _back_up_to(path: Path) -> list[str]:
    """Only its owner can read the file, and it replaces an earlier backup only once it is whole."""
    with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".part", delete=False) as draft:
        try:
            lost = back_up(draft)
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return lost
