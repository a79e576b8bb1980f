"""Writing ZIP files quickly, with bytes that depend on neither the clock nor the operating system."""

import os
import struct
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

COMPRESSION_LEVEL = 1
UNIX, READABLE_FILE = 3, 0o100644 << 16
LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and the extra field
CHUNK_BYTES = 1 << 20


def add_file(archive: ZipFile, name: str, content: bytes) -> None:
    archive.writestr(_entry(name), content, ZIP_DEFLATED, COMPRESSION_LEVEL)


def copy_into_folder(archive: ZipFile, folder: str, source: IO[bytes]) -> None:
    """Add every file of the ZIP `source`, still compressed.

    zipfile can only inflate and deflate again, which would cost as much as building the datasets. So we
    append each entry as `ZipFile.mkdir` does, and leave the central directory to `close`.
    """
    assert archive.fp is not None
    with ZipFile(source) as original:
        members = original.infolist()
    for member in members:
        entry = _entry(f"{folder}/{member.filename}")
        entry.compress_type, entry.CRC = member.compress_type, member.CRC
        entry.compress_size, entry.file_size = member.compress_size, member.file_size
        entry.header_offset = archive.fp.tell()
        archive.fp.write(entry.FileHeader())

        source.seek(member.header_offset)
        source.seek(sum(LOCAL_HEADER.unpack(source.read(LOCAL_HEADER.size))), os.SEEK_CUR)
        for left in range(member.compress_size, 0, -CHUNK_BYTES):
            archive.fp.write(source.read(min(left, CHUNK_BYTES)))

        archive.filelist.append(entry)
        archive.start_dir = archive.fp.tell()


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)  # dated 1 January 1980
    entry.create_system, entry.external_attr = UNIX, READABLE_FILE
    return entry
