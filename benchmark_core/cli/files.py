"""Reading the user's files within our limits, and writing files whole or not at all."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from benchmark_core.problems import InputError
from benchmark_core.tables.limits import MB


def read_limited(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // MB} MB.")
    return content


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes its name only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def archive_path(folder: Path, dataset: str) -> Path:
    """Where a dataset's ZIP goes. A site chooses the name, so it must not lead out of the folder."""
    if not re.fullmatch(r"\w[\w.+-]*", dataset):
        raise InputError(f"{dataset!r} cannot be the name of a file.")
    return folder / f"{dataset}.zip"
