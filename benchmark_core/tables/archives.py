"""Opening a ZIP without trusting what it says about itself."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from benchmark_core.problems import InputError
from benchmark_core.tables.limits import MAX_MEMBERS
from benchmark_core.tables.reading import Place, Reading

_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Packed:
    """A ZIP or a workbook whose members fit within the upload's limits."""

    def __init__(self, content: bytes, place: Place, reading: Reading) -> None:
        self.content, self.place, self._reading = content, place, reading
        # Counted in the bytes, since merely listing millions of members would take gigabytes.
        if (entries := content.count(_DIRECTORY_ENTRY)) > MAX_MEMBERS:
            reading.spend("members", entries, place)
        with self._refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        reading.spend("members", len(self._archive.infolist()), place)
        self.members = [each for each in self._archive.infolist() if not each.filename.endswith("/")]
        reading.spend("inflated", sum(member.file_size for member in self.members), place)

    def read(self, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & 1:
            self._reading.refuse("The ZIP has a password. Make it again without one.", self.place)
        # The other methods inflate without a bound before they return a byte.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self._reading.refuse("The ZIP's compression is unusual. Make it again with Deflate.", self.place)
        with self._refusing_damage(), self._archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE:
            self._reading.refuse("The file is damaged or incomplete. Save it again.", self.place)
