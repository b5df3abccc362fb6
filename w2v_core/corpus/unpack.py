"""A user's file as a stream of text, however it was packed."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

from w2v_core.errors import UserError

_UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[IO[str]]:
    with _open_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding=encoding)
        except UnicodeDecodeError as error:
            raise UserError(
                f"The file starts as {encoding} text but holds bytes that are not. Save it again as CSV in UTF-8."
            ) from error


def encoding_of(path: Path) -> str:
    import chardet

    with _open_bytes(path) as stream:
        blocks = enumerate(iter(lambda: stream.read(1 << 16), b""))
        # Plain ASCII reads alike in every encoding, and the first accent may come megabytes in.
        telling = b"".join(islice((block for at, block in blocks if at == 0 or not block.isascii()), 4))
    encoding = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"]
    if encoding is None:
        raise UserError("The file is not text. Save the table as CSV and choose that file.")
    return encoding


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        start = file.read(10)
        file.seek(0)
        try:
            if start.startswith(b"PK\x03\x04"):
                archive = zipfile.ZipFile(file)
                yield archive.open(_only_table(archive))
            else:
                unpack = next((opener for magic, opener in _UNPACKERS.items() if start.startswith(magic)), None)
                yield unpack(file) if unpack else file
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            if getattr(error, "errno", None):  # the disk's complaint; gzip's and bz2's carry no number
                raise
            raise UserError("The compressed file is damaged or incomplete. Download or pack it again.") from error


def _only_table(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    if "[Content_Types].xml" in archive.namelist():
        raise UserError("This is an Office file, not a CSV. Save the sheet as CSV and choose that file.")
    files = [item for item in archive.infolist() if not PurePosixPath(item.filename).name.startswith(".")]
    for suffix in _TABLE_SUFFIXES:  # a CSV wins over the README.txt beside it
        tables = [item for item in files if item.filename.lower().endswith(suffix)]
        if len(tables) > 1:
            raise UserError(f"The zip holds {len(tables)} {suffix} files. Unpack it and choose one.")
        if tables:
            if tables[0].flag_bits & 1:
                raise UserError("The zip is locked with a password. Unpack it and choose the CSV inside.")
            return tables[0]
    raise UserError("The zip holds no .csv, .tsv or .txt file. Unpack it and choose the table inside.")
