"""A user's file as a stream of bytes, however it was packed and whatever its name says."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2v_core.errors import UserError

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


@contextmanager
def open_bytes(path: Path, suffixes: Sequence[str]) -> Iterator[IO[bytes]]:
    """In a zip, the one file that ends in the earliest of `suffixes`: a CSV wins over the README.txt beside it."""
    with path.open("rb") as file:
        start = file.read(10)
        file.seek(0)
        try:
            if start.startswith(b"PK\x03\x04"):
                archive = zipfile.ZipFile(file)
                yield archive.open(_only_member(archive, suffixes))
            else:
                unpack = next((opener for magic, opener in _UNPACKERS.items() if start.startswith(magic)), None)
                yield unpack(file) if unpack else file
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            if getattr(error, "errno", None):  # the disk's complaint; gzip's and bz2's carry no number
                raise
            raise UserError("The compressed file is damaged or incomplete. Download or pack it again.") from error


def _only_member(archive: zipfile.ZipFile, suffixes: Sequence[str]) -> zipfile.ZipInfo:
    if "[Content_Types].xml" in archive.namelist():
        raise UserError("This is an Office file, not a CSV. Save the sheet as CSV and choose that file.")
    files = [item for item in archive.infolist() if not PurePosixPath(item.filename).name.startswith(".")]
    for suffix in suffixes:
        found = [item for item in files if item.filename.lower().endswith(suffix)]
        if len(found) > 1:
            raise UserError(f"The zip holds {len(found)} {suffix} files. Unpack it and choose one.")
        if found:
            if found[0].flag_bits & 1:
                raise UserError("The zip is locked with a password. Unpack it and choose the file inside.")
            return found[0]
    wanted = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
    raise UserError(f"The zip holds no {wanted} file. Unpack it and choose the file inside.")
