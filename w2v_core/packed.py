"""A user's file as a stream of bytes, however it was packed and whatever its name says."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2v_core.errors import UserError
from w2v_core.formatting import size_text

MAX_UNPACKED = 4_000_000_000  # bytes of a table
_MAX_RATIO = 200  # text packs to a third or so
_ANY_RATIO = 100_000_000  # bytes
_ABOUT_THE_DATA = re.compile(r"readme|licen[cs]e|codebook|^(dataset-)?metadata\.")
_DWARFS = 50  # times the size of all the other files
_ZIP = b"PK\x03\x04"

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


@contextmanager
def open_bytes(path: Path, suffixes: Sequence[str]) -> Iterator[IO[bytes]]:
    """In a zip, the one file that ends in one of `suffixes`, leaving aside a README and its like."""
    with path.open("rb") as file:
        start = file.read(10)
        try:
            if start.startswith(_ZIP) and not _is_office_file(archive := zipfile.ZipFile(file)):
                yield archive.open(_only_member(archive, suffixes))
            else:
                file.seek(0)
                unpack = next((opener for magic, opener in _UNPACKERS.items() if start.startswith(magic)), None)
                yield unpack(file) if unpack else file
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError) as error:
            if getattr(error, "errno", None):  # the disk's complaint; gzip's and bz2's carry no number
                raise
            raise UserError("The file is damaged or incomplete. Download or save it again.") from error


def most_unpacked(path: Path) -> int:
    """How large a table may turn out to be, once it is unpacked."""
    return min(MAX_UNPACKED, max(_ANY_RATIO, _MAX_RATIO * path.stat().st_size))


def unpacked_size(path: Path, suffixes: Sequence[str]) -> int:
    """Refuses a file past the limit, while keeping none of it."""
    most, size = most_unpacked(path), 0
    with open_bytes(path, suffixes) as stream:
        if isinstance(stream, io.BufferedReader):
            size = path.stat().st_size
        else:
            while size <= most and (block := stream.read(1 << 22)):
                size += len(block)
        stream.seek(0)
        if size <= most and stream.read(4) == _ZIP:  # a workbook is packed again inside
            size = sum(item.file_size for item in zipfile.ZipFile(stream).infolist())
    if size > most:
        raise too_large(most)
    return size


def too_large(most: int) -> UserError:
    why = "which is the limit" if most == MAX_UNPACKED else "far more than real text of that packed size could"
    return UserError(f"The file holds over {size_text(most)}, {why}. Choose a smaller file, or a part of this one.")


def _is_office_file(archive: zipfile.ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def _only_member(archive: zipfile.ZipFile, suffixes: Sequence[str]) -> zipfile.ZipInfo:
    named = {item: PurePosixPath(item.filename).name.lower() for item in archive.infolist()}
    files = [item for item, name in named.items() if name.endswith(tuple(suffixes)) and name[0] not in ".~"]
    files = [item for item in files if not _ABOUT_THE_DATA.search(named[item])] or files
    if not files:
        wanted = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise UserError(f"The zip holds no {wanted} file. Unpack it and choose the file inside.")
    *others, largest = sorted(files, key=lambda item: item.file_size)
    if others and largest.file_size < _DWARFS * sum(item.file_size for item in others):
        names = ", ".join(item.filename for item in files[:4])
        raise UserError(f"The zip holds {len(files)} files, such as {names}. Unpack it and choose one.")
    if largest.flag_bits & 1:
        raise UserError("The zip is locked with a password. Unpack it and choose the file inside.")
    return largest
