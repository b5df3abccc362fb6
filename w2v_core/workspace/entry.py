"""One model's folder: where it came from, how its run is going, and its vectors once they exist."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from w2v_core.errors import UserError
from w2v_core.storage import read_json, read_record, remove_folder, staged_folder, subfolders, write_json, write_record
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors.model import Model, Shape

_START_SECONDS = 30  # how long a new worker may take to claim its run
_MOST_POINTS = 400


class CancelledError(Exception):
    """The user asked for the work to end, and there is nothing to keep."""


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    READY = "ready"
    STOPPED = "stopped"  # early, with a usable model
    CANCELLED = "cancelled"  # before the first step
    DIVERGED = "diverged"
    FAILED = "failed"
    INTERRUPTED = "interrupted"  # its process died
    DAMAGED = "damaged"  # its files can't be read


class Entry:
    """A snapshot: the status is read when the entry is made."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._result = folder / "result"
        self.record: dict[str, Any] = {"name": folder.name, "kind": "unknown", "created": ""}
        self.outcome: dict[str, Any] = {}
        try:
            self.record = read_record(folder)
            self.status = self._read_status()
        except (UserError, OSError, ValueError, KeyError) as error:
            self.status = Status.DAMAGED
            self.outcome = {"message": str(error if isinstance(error, UserError) else self._damage())}
        self.name: str = self.record["name"]
        self.kind: str = self.record["kind"]

    @property
    def is_run(self) -> bool:
        return self.kind == "trained" and self.status is not Status.DAMAGED

    @cached_property
    def settings(self) -> Settings:
        return Settings(**self.record["settings"])

    @property
    def active(self) -> bool:
        return self.status in (Status.QUEUED, Status.RUNNING)

    @property
    def usable(self) -> bool:
        return self.status in (Status.READY, Status.STOPPED)

    @property
    def failed(self) -> bool:
        """It ended with no vectors, and not because it was asked to."""
        return not (self.active or self.usable or self.status is Status.CANCELLED)

    @property
    def problem(self) -> str:
        """Why an entry that isn't usable has no vectors."""
        if self.active and not self.is_run:
            return "It is still being brought in."
        if self.active:
            return f"It is {'waiting for its turn' if self.status is Status.QUEUED else 'still training'}."
        if self.status is Status.INTERRUPTED and not self.is_run:
            return "Its process ended before the vectors were stored."
        if self.status is Status.INTERRUPTED:
            return "Its training process ended before it could save a model. Delete it and train again."
        return str(self.outcome.get("message", ""))

    def load(self) -> Model:
        if not self.usable:
            raise UserError(f'"{self.name}" has no vectors. {self.problem}')
        try:
            return Model.open(self.name, self._result)
        except (OSError, ValueError, KeyError, EOFError) as error:
            raise self._damage() from error

    # What pages read from a run, and ask of it.

    @cached_property
    def curve(self) -> list[Progress]:
        """The reports so far, thinned evenly when there are many. The latest is always among them."""
        lines = self._lines("progress.jsonl")
        return [Progress(**json.loads(line)) for line in lines[:-1][:: len(lines) // _MOST_POINTS + 1] + lines[-1:]]

    @cached_property
    def epochs(self) -> list[Progress]:
        """The report that ended each epoch."""
        return [Progress(**json.loads(line)) for line in self._lines("epochs.jsonl")]

    @cached_property
    def scored(self) -> list[Progress]:
        """The reports that carry test scores."""
        return [Progress(**json.loads(line)) for line in self._lines("scores.jsonl")]

    def latest_note(self) -> tuple[str, float]:
        """What a download or import is doing, and the share done; or a run, before its first report."""
        text, share = next(map(json.loads, self._lines("notes.jsonl")[-1:]), ("Starting.", 0.0))
        return text, share

    def repeats(self) -> list["Entry"]:
        """This run again, under other seeds."""
        return [Entry(folder) for folder in sorted(subfolders(self.folder / "seeds"))]

    def shuffled(self) -> list["Entry"]:
        """For the first half of a split: runs on the documents of both halves, dealt at random."""
        return [Entry(folder) for folder in sorted(subfolders(self.folder / "shuffled"))]

    def reopen(self, **changes: Any) -> "Entry":
        """Forget how unfinished work ended, so that a process can take it up again."""
        write_record(self.folder, self.record | changes)
        for name in ("stop", "claimed", "notes.jsonl"):
            (self.folder / name).unlink(missing_ok=True)
        if self._result.exists():
            remove_folder(self._result)
        return Entry(self.folder)

    def watched_words(self) -> list[str]:
        return [word for line in self._lines("watch.jsonl")[-1:] for word in json.loads(line)]

    def watch(self, words: list[str]) -> None:
        self._append("watch.jsonl", words)

    def request_stop(self) -> None:
        (self.folder / "stop").touch()

    def stop_requested(self) -> bool:
        return (self.folder / "stop").exists()

    # What the process that makes the model calls.

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Mark the run as alive. The system drops the lock if the process dies, however it dies."""
        with self._claim:
            (self.folder / "claimed").touch()
            yield

    @cached_property
    def _claim(self) -> BaseFileLock:
        return FileLock(self.folder / "alive.lock")  # one object, so that its holder can claim it again

    def begin(self) -> None:
        (self.folder / "progress.jsonl").touch()

    def note(self, text: str, share: float = 0.0) -> None:
        self._append("notes.jsonl", [text, share])

    def report(self, progress: Progress) -> None:
        self._append("progress.jsonl", asdict(progress))
        if progress.ends_epoch:
            self._append("epochs.jsonl", asdict(progress))
        if progress.scores:
            self._append("scores.jsonl", asdict(progress))

    def finish(self, status: Status, save: Callable[[Path], Shape] | None = None, **details: Any) -> None:
        """Store the outcome and the vectors together, in one rename."""
        with staged_folder(self._result) as scratch:
            if save is not None:
                details["words"], details["dim"] = save(scratch)
            write_json(scratch / "outcome.json", {"status": status, **details})

    def _read_status(self) -> Status:
        alive = not self._result.exists() and self._alive()
        if self._result.exists():  # asked again: the run may have finished in between
            self.outcome = read_json(self._result / "outcome.json")
            return Status(self.outcome["status"])
        if not alive:
            return Status.INTERRUPTED
        return Status.RUNNING if (self.folder / "progress.jsonl").exists() else Status.QUEUED

    def _alive(self) -> bool:
        if not (self.folder / "claimed").exists():
            return time.time() - (self.folder / "record.json").stat().st_mtime < _START_SECONDS
        try:
            # The short wait is for another reader that is making this same check.
            with FileLock(self.folder / "alive.lock").acquire(timeout=0.03, poll_interval=0.01):
                return False
        except Timeout:
            return True

    def _damage(self) -> UserError:
        return UserError(f"The files in {self.folder} are damaged. Delete the model, then train or import it again.")

    def _lines(self, name: str) -> list[bytes]:
        path = self.folder / name
        return path.read_bytes().split(b"\n")[:-1] if path.exists() else []  # the last may be half written

    def _append(self, name: str, value: object) -> None:
        with (self.folder / name).open("a", encoding="ascii") as file:
            file.write(json.dumps(value) + "\n")
