"""A user's files as streams of bytes, however they were packed and whatever their names say."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from w2v_core.errors import UserError
from w2v_core.formatting import size_text

MAX_UNPACKED = 4_000_000_000  # bytes of a table
MAX_FILES = 200_000  # in a folder or a zip
ZIP = b"PK\x03\x04"
_MAX_RATIO = 200  # text packs to a third or so
_ANY_RATIO = 100_000_000  # bytes
_ABOUT_THE_DATA = re.compile(
    r"(.*[-_])?(readme|codebook)|(licen[cs]e|changelog|manifest|stop_?words|(dataset-)?metadata)(\.|$)"
)
_SYSTEM = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX/|__pycache__/|(thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
DWARFS = 50  # times the size of all the other files

_UNPACKERS = {re.compile(b"\x1f\x8b"): gzip.open, re.compile(b"BZh[1-9]"): bz2.open, re.compile(b"\xfd7zXZ"): lzma.open}


@dataclass(frozen=True)
class File:
    """On the disk, or in a zip. A zip is never unpacked, so its paths are only ever names."""

    name: str  # with its folders, inside a folder or a zip
    size: int
    open_raw: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "File":
        return cls(name or path.name, path.stat().st_size, lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        """Under any compression."""
        bare = re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())
        return found[1] if (found := re.search(r"(\.\w+)$", bare)) else ""

    @property
    def about_the_data(self) -> bool:
        return bool(_ABOUT_THE_DATA.match(self.name.rpartition("/")[2].lower()))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _damage_explained(), self.open_raw() as file:
            start = file.read(10)
            file.seek(0)
            unpack: Any = next((opener for magic, opener in _UNPACKERS.items() if magic.match(start)), None)
            yield unpack(file) if unpack else file


@contextmanager
def files_in(path: Path, name: str | None = None) -> Iterator[list[File]]:
    """Those of a folder or a zip, in order and without the system's own; or else the file itself."""
    if path.is_dir():
        yield _listed(_walked(path, ""))
    elif _is_archive(path):
        with zipfile.ZipFile(path) as archive:
            yield _listed(_members(archive))
    else:
        yield [File.at(path, name)]


@contextmanager
def open_bytes(path: Path, suffixes: Sequence[str]) -> Iterator[IO[bytes]]:
    """In a zip, the one file that ends in one of `suffixes`. Of one name in two formats, the earlier suffix."""
    with files_in(path) as files, (_only(files, suffixes) if _is_archive(path) else files[0]).open() as stream:
        yield stream


def most_unpacked(packed_size: int) -> int:
    """How large a table may turn out to be, once it is unpacked."""
    return min(MAX_UNPACKED, max(_ANY_RATIO, _MAX_RATIO * packed_size))


def unpacked_size(files: Sequence[File], most: int) -> int:
    """Refuses files that pass the limit together, while keeping none of them."""
    size = sum(file.size for file in files)
    for file in files:
        if size > most:
            break
        with file.open() as stream:
            if stream.read(4) == ZIP:  # a workbook is packed again inside
                size += sum(item.file_size for item in zipfile.ZipFile(stream).infolist()) - file.size
            elif not isinstance(stream, io.BufferedReader | zipfile.ZipExtFile):
                size -= file.size
                while size <= most and (block := stream.read(1 << 22)):
                    size += len(block)
    if size > most:
        raise too_large(most)
    return size


def too_large(most: int) -> UserError:
    why = "which is the limit" if most == MAX_UNPACKED else "far more than real text of that packed size could"
    return UserError(f"The file holds over {size_text(most)}, {why}. Choose a smaller file, or a part of this one.")


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError) as error:
        if getattr(error, "errno", None):  # the disk's complaint; gzip's and bz2's carry no number
            raise
        raise UserError("The file is damaged or incomplete. Download or save it again.") from error


def _is_archive(path: Path) -> bool:
    """A workbook is a zip too, but it is one file to its user."""
    with path.open("rb") as file, _damage_explained():
        return file.read(4) == ZIP and "[Content_Types].xml" not in zipfile.ZipFile(file).namelist()


def _listed(files: Iterator[File]) -> list[File]:
    found = []
    for file in files:
        found.append(file)
        if len(found) > MAX_FILES:
            raise UserError(f"It holds over {MAX_FILES:,} files, which is the limit. Choose fewer, or join them.")
    return sorted(found, key=lambda file: file.name)


def _walked(folder: Path, above: str) -> Iterator[File]:
    """A link to a folder is not followed: it may lead round in a circle."""
    with os.scandir(folder) as entries:
        for entry in entries:
            name = above + os.fsencode(entry.name).decode(errors="replace")
            if entry.is_dir(follow_symlinks=False):
                yield from () if _SYSTEM.search(f"{name}/") else _walked(Path(entry.path), f"{name}/")
            elif entry.is_file() and not _SYSTEM.search(name):
                yield File.at(Path(entry.path), name)


def _members(archive: zipfile.ZipFile) -> Iterator[File]:
    for item in archive.infolist():
        name = item.filename.replace("\\", "/")
        if not item.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            name = name.encode("cp437", "replace").decode(errors="replace")
        if name.endswith("/") or _SYSTEM.search(name):
            continue
        if item.flag_bits & 1:
            raise UserError("The zip is locked with a password. Unpack it and choose what is inside.")
        yield File(name, item.file_size, partial(archive.open, item))


def _only(files: list[File], suffixes: Sequence[str]) -> File:
    files = [file for suffix in suffixes for file in files if file.suffix == suffix]
    files = [file for file in files if not file.about_the_data] or files
    if not files:
        wanted = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise UserError(f"The zip holds no {wanted} file. Unpack it and choose the file inside.")
    files = list({file.name.rpartition(".")[0]: file for file in reversed(files)}.values())
    *others, largest = sorted(files, key=lambda file: file.size)
    if others and largest.size < DWARFS * sum(file.size for file in others):
        names = ", ".join(sorted(file.name for file in files)[:4])
        raise UserError(f"The zip holds {len(files)} files, such as {names}. Unpack it and choose one.")
    return largest
