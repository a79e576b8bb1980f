"""Where files are kept when there is no object store, and which static files are collected."""

import glob
import os
import shutil
import uuid
from pathlib import Path

from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.files import File
from django.core.files.storage import FileSystemStorage


class WholeFileStorage(FileSystemStorage):
    """Like an object store, shows a file whole or not at all, and replaces one of the same name."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File) -> str:
        target = Path(self.path(name))
        target.parent.mkdir(parents=True, exist_ok=True)
        for abandoned in target.parent.glob(f"{glob.escape(target.name)}.*.part"):
            abandoned.unlink(missing_ok=True)
        draft = target.with_name(f"{target.name}.{uuid.uuid4().hex}.part")
        try:
            with draft.open("wb") as file:
                content.seek(0)
                shutil.copyfileobj(content, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
            _sync(target.parent)  # or a power cut could leave the database naming a file that is not there
        finally:
            draft.unlink(missing_ok=True)
        return name


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class StaticFiles(StaticFilesConfig):
    """Leaves out the large files of Plotly, DRF and the API browser that no page loads."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        *("*.gz", "templates", "widgetbundle.js", "redoc", "rest_framework", "htmax-*", "htmx-4*"),
    ]
