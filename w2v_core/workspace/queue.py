"""Runs take turns, first come first served: two at once would fight over the same cores.

A ticket is a file that names a run's folder. It counts only while that run is alive, so a killed run holds up nobody.
"""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from w2v_core.storage import read_json, write_json
from w2v_core.workspace.entry import CancelledError, Entry
from w2v_core.workspace.home import Workspace

_POLL_SECONDS = 0.5


def join(workspace: Workspace, entry: Entry) -> None:
    """At the back, even if an earlier attempt at this run has left a ticket."""
    line = _line(workspace, entry)
    for ticket, folder in _tickets(workspace, line):
        if folder == entry.folder or not Entry(folder).active:
            ticket.unlink(missing_ok=True)
    line.mkdir(parents=True, exist_ok=True)
    ticket = line / f"{time.time_ns():020}-{uuid.uuid4().hex[:8]}.json"
    write_json(ticket, entry.folder.relative_to(workspace.shared.root).as_posix())


def waiting(workspace: Workspace) -> list[Entry]:
    """Everyone's runs that are training or waiting to, in order."""
    return list(_alive(workspace, workspace.shared.root / "queue"))


def who_needs(workspace: Workspace, needs: Callable[[Entry], bool]) -> str | None:
    """What to call the first waiting run that `needs` a thing of this workspace. Visitors may use the host's things."""
    for run in filter(needs, waiting(workspace)):
        if workspace.owns(run.folder):
            return f'"{run.name}"'
        if not workspace.host:
            return "A visitor's run"
    return None


def ahead_of(workspace: Workspace, entry: Entry) -> int:
    return sum(1 for _ in _alive(workspace, _line(workspace, entry), before=entry))


@contextmanager
def turn(workspace: Workspace, entry: Entry) -> Iterator[None]:
    line = _line(workspace, entry)
    if entry.folder not in (folder for _, folder in _tickets(workspace, line)):
        join(workspace, entry)
    lock = FileLock(line / "turn.lock")
    while not lock.is_locked:
        if entry.stop_requested():
            raise CancelledError
        if any(_alive(workspace, line, before=entry)):
            time.sleep(_POLL_SECONDS)
            continue
        try:
            lock.acquire(timeout=_POLL_SECONDS)
        except Timeout:
            continue
    try:
        yield
    finally:
        lock.release()
        for ticket, folder in _tickets(workspace, line):
            if folder == entry.folder:
                ticket.unlink(missing_ok=True)


def _line(workspace: Workspace, entry: Entry) -> Path:
    """A lesson's run takes seconds, and a class is waiting: it doesn't queue behind the long ones."""
    return workspace.shared.root / ("lessons/queue" if entry.record.get("lesson") else "queue")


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
        if (entry := Entry(folder)).active:
            yield entry
