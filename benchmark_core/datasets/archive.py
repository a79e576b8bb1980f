"""A dataset's ZIP: a CSV file for each replicate, metadata.json and README.txt."""

import errno
import hashlib
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Self
from zipfile import BadZipFile, ZipFile

from benchmark_core.datasets.csvformat import parse_csv
from benchmark_core.datasets.info import DatasetInfo, Replicate, Source
from benchmark_core.datasets.readme import bundle_readme, dataset_readme
from benchmark_core.datasets.zips import add_file, copy_into_folder
from benchmark_core.problems import InputError

METADATA = "metadata.json"
README = "README.txt"

# What zipfile, json and the parser raise on damaged bytes. RuntimeError is for a stray encryption flag,
# and OSError for an offset outside the file or a stray compression method.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, TypeError, ValueError)


def replicate_filename(name: str, number: int) -> str:
    return f"{name}_{number:02}.csv"


def write_archive(target: IO[bytes], source: Source, with_truth: bool = True) -> str:
    """Write the ZIP a replicate at a time, and return the SHA-256 of the CSV files laid end to end."""
    info = source.info
    content = hashlib.sha256()
    with ZipFile(target, "w") as archive:
        for number in info.numbers:
            table = source.csv(number)
            content.update(table)
            add_file(archive, replicate_filename(info.name, number), table)
        checksum = content.hexdigest()
        truth = {number: source.relevant(number) for number in info.numbers} if with_truth else None
        metadata = info.to_json() | {"checksum": checksum, "relevant": truth}
        add_file(archive, METADATA, json.dumps(metadata, indent=2).encode())
        add_file(archive, README, dataset_readme(info, checksum, truth).encode())
    return checksum


def write_bundle(target: IO[bytes], archives: Iterable[tuple[str, IO[bytes]]]) -> None:
    """Write one ZIP of a whole collection, in which each dataset's files have a folder of its name."""
    checksums = {}
    with ZipFile(target, "w") as bundle:
        for name, file in archives:
            with Archive(file) as archive:
                checksums[name] = archive.checksum
            copy_into_folder(bundle, name, file)
        add_file(bundle, README, bundle_readme(checksums).encode())


class Archive:
    """A dataset's ZIP, open for reading. A file object that was handed in is left open."""

    def __init__(self, path_or_file: str | os.PathLike[str] | IO[bytes]) -> None:
        is_path = isinstance(path_or_file, str | os.PathLike)
        self._label = str(path_or_file) if is_path else "This file"
        with self._explaining_damage():
            self._zip = ZipFile(path_or_file)
            try:
                self._read_metadata()
            except Exception:
                self.close()
                raise

    def _read_metadata(self) -> None:
        metadata = json.loads(self._zip.read(METADATA))
        self.checksum: str = metadata["checksum"]
        self.info = DatasetInfo.from_json(metadata)
        truth = metadata["relevant"]
        self.has_truth = truth is not None
        self._truth = {}
        for number in self.info.numbers:
            self._zip.getinfo(replicate_filename(self.info.name, number))  # a gap shows now, not mid-run
            self._truth[number] = tuple(truth[str(number)]) if self.has_truth else ()

    def csv(self, number: int) -> bytes:
        filename = replicate_filename(self.info.name, self.info.checked_number(number))
        with self._explaining_damage():
            return self._zip.read(filename)

    def relevant(self, number: int) -> tuple[str, ...]:
        """The replicate's true inputs, or none if the archive keeps them secret."""
        return self._truth[self.info.checked_number(number)]

    def replicate(self, number: int) -> Replicate:
        content = self.csv(number)
        with self._explaining_damage():
            replicate = parse_csv(content, self.relevant(number))
            if (*replicate.X.columns, replicate.y.name) != self.info.columns:
                raise ValueError(f"the columns of replicate {number} are not those in {METADATA}")
            if len(replicate.y) != self.info.n:
                raise ValueError(f"replicate {number} has {len(replicate.y)} rows, not {self.info.n}")
        return replicate

    def close(self) -> None:
        self._zip.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise  # the disk's fault, not the file's
            cause = str(error).strip('"') or "it ends too soon"
            raise InputError(
                f"{self._label} is damaged or is not a dataset's ZIP ({cause}). Download it again."
            ) from error
