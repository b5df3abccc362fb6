"""Writes that appear whole or not at all."""

import gc
import json
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

_ABANDONED_SECONDS = 3600
_PAUSES = (0.01, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)

_T = TypeVar("_T")


def patiently(change: Callable[[], _T]) -> _T:
    """Windows refuses to rename or remove what is open, and a reader or a scanner may have it for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return change()
        gc.collect()  # a mapping that nothing uses any more holds its file too
        time.sleep(pause)
    return change()


def remove_file(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def hidden_sibling(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex[:12]}-{path.name}")  # keeps the extension


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds."""
    scratch = hidden_sibling(path)
    try:
        yield scratch
        flush(scratch)
        patiently(lambda: os.replace(scratch, path))
    finally:
        remove_file(scratch)


@contextmanager
def staged_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `path` if the block succeeds.

    Raises FileExistsError, and leaves it alone, if another writer made `path` first.
    """
    scratch = hidden_sibling(path)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        for file in filter(Path.is_file, scratch.iterdir()):
            flush(file)
        try:
            patiently(lambda: scratch.rename(path))
        except OSError as error:
            if path.exists():
                raise FileExistsError(path) from error
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_folder(path: Path) -> None:
    """Hide the folder first, so that no reader finds half of it."""
    shutil.rmtree(patiently(lambda: path.rename(hidden_sibling(path))), ignore_errors=True)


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


def flush(path: Path) -> None:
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
