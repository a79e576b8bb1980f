"""Files in an S3 bucket, read a range at a time instead of being copied whole first."""

import io
from typing import Any

from botocore.config import Config
from django.core.files import File
from storages.backends.s3 import S3Storage

RANGE_BYTES = 2**21


class RangeReader(io.RawIOBase):
    """Each read is one request, so a slow download or a long fit keeps no connection open."""

    def __init__(self, stored: Any) -> None:
        self.stored, self.size, self.position = stored, stored.content_length, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        return self.position

    def readinto(self, buffer: Any) -> int:
        content = self._read_up_to(self.position + len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def readall(self) -> bytes:
        return self._read_up_to(self.size)

    def _read_up_to(self, end: int) -> bytes:
        end = min(end, self.size)
        if end <= self.position:
            return b""
        content = self.stored.get(Range=f"bytes={self.position}-{end - 1}")["Body"].read()
        self.position += len(content)
        return content


class ObjectStorage(S3Storage):
    def __init__(self, **options: Any) -> None:
        config = Config(
            connect_timeout=5,
            retries={"mode": "standard"},
            max_pool_connections=64,  # all of a web process's threads share them
            # Some servers answer a range with the checksum of the whole object.
            response_checksum_validation="when_required",
        )
        super().__init__(client_config=config, **options)

    def _open(self, name: str, mode: str = "rb") -> File:
        """The site only ever opens a file to read it."""
        reader = RangeReader(super()._open(name, mode).obj)
        file = File(io.BufferedReader(reader, RANGE_BYTES), name)
        file.size = reader.size
        return file
