"""Runs take turns, first come first served: two at once would fight over the same cores.

A ticket is a file that names a run's folder. It counts only while that run is alive, so a killed run holds up nobody.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from w2v_core.storage.files import read_json, remove_file, write_json
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.job import CancelledError, Job
from w2v_core.workspace.records import Role

_POLL_SECONDS = 0.5


def join(entry: Entry) -> None:
    """At the back, even if an earlier attempt at this run has left a ticket."""
    workspace, line = entry.workspace, _line(entry)
    for ticket, folder in _tickets(workspace, line):
        if folder == entry.folder or not Entry(workspace, folder).active:
            remove_file(ticket)
    line.mkdir(parents=True, exist_ok=True)
    ticket = line / f"{time.time_ns():020}-{uuid.uuid4().hex[:8]}.json"
    write_json(ticket, entry.folder.relative_to(workspace.shared.root).as_posix())


def waiting(workspace: Workspace) -> list[Entry]:
    """Everyone's runs that are training or waiting to, in order."""
    return list(_alive(workspace, workspace.shared.root / "queue"))


def ahead_of(entry: Entry) -> int:
    return sum(1 for _ in _alive(entry.workspace, _line(entry), before=entry))


@contextmanager
def turn(job: Job) -> Iterator[None]:
    entry, line = job.entry, _line(job.entry)
    if entry.folder not in (folder for _, folder in _tickets(entry.workspace, line)):
        join(entry)
    if ahead := ahead_of(entry):
        job.on_note(f"Waiting for its turn, with {ahead} ahead.")
    lock = FileLock(line / "turn.lock")
    try:
        while not lock.is_locked:
            if job.should_stop:
                raise CancelledError
            if ahead_of(entry):
                time.sleep(_POLL_SECONDS)
                continue
            with suppress(Timeout):
                lock.acquire(timeout=_POLL_SECONDS)
        yield
    finally:
        lock.release()
        for ticket, folder in _tickets(entry.workspace, line):
            if folder == entry.folder:
                remove_file(ticket)


def _line(entry: Entry) -> Path:
    """A class is waiting for a lesson or the start page, whose runs take seconds: they don't queue behind long ones."""
    brief = entry.is_run and entry.run.role in (Role.LESSON, Role.WELCOME)
    return entry.workspace.shared.root / ("lessons/queue" if brief else "queue")


def _tickets(workspace: Workspace, line: Path) -> Iterator[tuple[Path, Path]]:
    for ticket in sorted(line.glob("[0-9]*.json")):
        try:
            yield ticket, workspace.shared.root / read_json(ticket)
        except (OSError, ValueError, TypeError):  # its run has just ended
            continue


def _alive(workspace: Workspace, line: Path, before: Entry | None = None) -> Iterator[Entry]:
    for _, folder in _tickets(workspace, line):
        if before and folder == before.folder:
            return
        if (entry := Entry(workspace, folder)).active and entry.trains:
            yield entry
