"""Writes that appear whole or not at all, and the JSON records that describe stored things."""

import json
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from w2v_core.errors import UserError

FORMAT = 1
_ABANDONED_SECONDS = 3600


class NewerError(UserError):
    pass


def _hidden_sibling(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex[:12]}-{path.name}")  # keeps the extension


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds."""
    scratch = _hidden_sibling(path)
    try:
        yield scratch
        _flush(scratch)
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def staged_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `path` if the block succeeds.

    Raises FileExistsError, and leaves it alone, if another writer made `path` first.
    """
    scratch = _hidden_sibling(path)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        for file in scratch.iterdir():
            _flush(file)
        try:
            scratch.rename(path)
        except OSError as error:
            if path.exists():
                raise FileExistsError(path) from error
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_folder(path: Path) -> None:
    """Hide the folder first, so that no reader finds half of it."""
    shutil.rmtree(path.rename(_hidden_sibling(path)), ignore_errors=True)


def sweep(parent: Path, seconds: float = _ABANDONED_SECONDS) -> None:
    """Remove the scratch files and folders that killed writers left: those in which nothing has changed for a while."""
    for path in parent.glob(f".{'[0-9a-f]' * 12}-*"):
        with suppress(OSError):
            if max(part.stat().st_mtime for part in [path, *path.rglob("*")]) <= time.time() - seconds:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def size_on_disk(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                size += os.stat(os.path.join(parent, name)).st_size
    return size


def _flush(path: Path) -> None:
    """Or a power cut could keep the rename and lose the content."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def subfolders(parent: Path) -> list[Path]:
    """The finished folders under `parent`."""
    return [path for path in parent.glob("[!.]*") if path.is_dir()]


def write_json(path: Path, value: Any) -> None:
    with staged_file(path) as scratch:
        scratch.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write_record(folder: Path, record: dict[str, Any]) -> None:
    write_json(folder / "record.json", {"format": FORMAT, **record})


def note_sizes(folder: Path) -> None:
    write_json(folder / "sizes.json", {file.name: file.stat().st_size for file in folder.iterdir()})


def intact(folder: Path) -> bool:
    """Whether it exists, and none of the files that `note_sizes` saw has been lost or cut short."""
    try:
        sizes = read_json(path) if (path := folder / "sizes.json").exists() else {}
        return folder.exists() and all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, AttributeError):
        return False


def read_record(folder: Path, *needed: str) -> dict[str, Any]:
    try:
        record: dict[str, Any] = read_json(folder / "record.json")
        if not (newer := record["format"] > FORMAT):
            _ = [record[key] for key in needed]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UserError(f"The record in {_named(folder)} can't be read. Restore that folder or delete it.") from error
    if newer:
        raise NewerError(f"{_named(folder)} was written by a newer Word2Vec Lab. Upgrade to open it.")
    if not intact(folder):
        raise UserError(f"The files of {record.get('name')} are damaged. Add that file again.")
    return record


def _named(folder: Path) -> str:
    """Visitors may see the message, so it doesn't say where the workspace is."""
    return f"{folder.parent.name}/{folder.name}"
