"""Fetching the Kaggle plots in the background. This is also the process that does it.

It is no job of `life_cycle`'s kind, because what it makes is a text and not a model.
"""

import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from w2v_core.corpus import kaggle
from w2v_core.errors import UserError, explained
from w2v_core.formatting import size_text
from w2v_core.storage.files import read_json, remove_file, size_on_disk, write_json
from w2v_core.workspace import tables
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import detach

_STARTING_SECONDS = 30
_POLL_SECONDS = 0.25


class Fetch(msgspec.Struct):
    note: str = ""  # of its progress; once it has ended with no table, why
    share: float = 0
    active: bool = True
    begun: bool = True  # its process holds the lock
    table: str | None = None


def start(workspace: Workspace) -> None:
    if workspace.host:
        raise UserError("Only the host can download the plots. They are then there for everyone.")
    (folder := _folder(workspace)).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "starting.lock"):
        if not (now := state(workspace)) or not now.active:
            remove_file(folder / "stop")
            _record(folder, Fetch("Starting.", begun=False))
            detach("w2v_core.workspace.jobs.plots", [workspace.root], folder / "worker.log")


def cancel(workspace: Workspace) -> None:
    if (now := state(workspace)) and now.active:
        (_folder(workspace) / "stop").touch()


def state(workspace: Workspace) -> Fetch | None:
    path = _folder(workspace) / "state.json"
    with suppress(OSError, ValueError, msgspec.ValidationError):
        now = msgspec.convert(read_json(path), Fetch)
        if not now.active or (not now.begun and time.time() - path.stat().st_mtime < _STARTING_SECONDS):
            return now
        with suppress(Timeout), FileLock(path.with_name("alive.lock")).acquire(blocking=False):
            now = msgspec.convert(read_json(path), Fetch)  # it may have ended in between
            return Fetch("The download was interrupted. Try again.", active=False) if now.active else now
        return now
    return None


def fetch(workspace: Workspace) -> None:
    """kagglehub can't be stopped, so it has a thread that is left behind when this process ends."""
    folder = _folder(workspace)
    shutil.rmtree(incoming := folder / "incoming", ignore_errors=True)
    incoming.mkdir(parents=True)
    with FileLock(folder / "alive.lock"):
        try:
            if path := _downloaded(folder, incoming):
                _record(folder, Fetch("Reading the file.", 1))
            ended = Fetch(active=False, table=tables.add_file(workspace, path).key if path else None)
        except (UserError, OSError) as error:
            ended = Fetch(explained(error).message, active=False)
        shutil.rmtree(incoming, ignore_errors=True)
        _record(folder, ended)


def _downloaded(folder: Path, incoming: Path) -> Path | None:
    """None if it was cancelled."""
    work, size, heard = ThreadPoolExecutor(1).submit(kaggle.download_plots, incoming), -1, 0.0
    while not work.done():
        if (now := size_on_disk(incoming)) != size:
            size, heard = now, time.monotonic()
            note = f"Downloading: {size_text(size)} so far." if size else "Asking Kaggle."
            _record(folder, Fetch(note, min(0.95, size / kaggle.UNPACKED_BYTES)))
        if (folder / "stop").exists():
            return None
        if time.monotonic() - heard > kaggle.SILENCE_SECONDS:
            raise UserError(f"Kaggle sent nothing for {kaggle.SILENCE_SECONDS} seconds. {kaggle.BY_HAND}")
        wait([work], _POLL_SECONDS)
    return work.result()


def _folder(workspace: Workspace) -> Path:
    return workspace.root / "kaggle"


def _record(folder: Path, now: Fetch) -> None:
    write_json(folder / "state.json", msgspec.to_builtins(now))


if __name__ == "__main__":
    try:
        fetch(Workspace(Path(sys.argv[1])))
    except Exception:
        sys.excepthook(*sys.exc_info())
    os._exit(0)
