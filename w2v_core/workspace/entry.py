"""One model's folder: where it came from, how its run is going, and its vectors once they exist."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from w2v_core.errors import UserError
from w2v_core.storage import (
    NewerError,
    intact,
    note_sizes,
    read_json,
    read_record,
    remove_folder,
    staged_folder,
    subfolders,
    sweep,
    write_json,
    write_record,
)
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors.model import Model, Shape
from w2v_core.workspace import logs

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
    NEWER = "newer"  # a later version of the lab wrote it


class Entry:
    """A snapshot: the status is read when the entry is made."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.result = folder / "result"
        self.record: dict[str, Any] = {"name": folder.name, "kind": "unknown", "created": ""}
        self.outcome: dict[str, Any] = {}
        try:
            record = read_record(folder)
            self.record = record | {key: str(record[key]) for key in self.record}
            self._check_record()
            self.status = self._read_status()
        except (UserError, OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            self.status = Status.NEWER if isinstance(error, NewerError) else Status.DAMAGED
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
    def resumable(self) -> bool:
        ended_early = (Status.STOPPED, Status.CANCELLED, Status.FAILED, Status.INTERRUPTED)
        return self.status in ended_early and (self.is_run or "offer" in self.record["source"])

    @property
    def version(self) -> tuple[str, str, float]:
        """Tells these vectors from a deleted model's of the same name, and from those before the run was resumed."""
        return str(self.folder), self.record["created"], self.outcome.get("train_seconds", 0)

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
            return "Its process ended before it could save a model. Resume carries on from its last checkpoint."
        return str(self.outcome.get("message", ""))

    def load(self) -> Model:
        if not self.usable:
            raise UserError(f'"{self.name}" has no vectors. {self.problem}')
        try:
            return Model.open(self.name, self.result)
        except (OSError, ValueError, KeyError, EOFError, TypeError, SyntaxError, TokenError) as error:
            raise UserError(f'"{self.name}" can\'t be opened. {self._damage()}') from error

    # What pages read from a run, and ask of it.

    @cached_property
    def curve(self) -> list[Progress]:
        """The reports so far, thinned evenly when there are many. The latest is always among them."""
        return self._reports("progress.jsonl", _MOST_POINTS)

    @cached_property
    def epochs(self) -> list[Progress]:
        """The report that ended each epoch."""
        return self._reports("epochs.jsonl")

    @cached_property
    def scored(self) -> list[Progress]:
        """The reports that carry test scores."""
        return self._reports("scores.jsonl")

    def latest_note(self) -> tuple[str, float]:
        """What a download or import is doing, and the share done; or a run, before its first report."""
        text, share = logs.latest(self.folder / "notes.jsonl", ("Starting.", 0.0))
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
        for name in ("stop", "claimed", "begun", "notes.jsonl"):
            (self.folder / name).unlink(missing_ok=True)
        if self.result.exists():
            remove_folder(self.result)
        return Entry(self.folder)

    def watched_words(self) -> list[str]:
        return list(logs.latest(self.folder / "watch.jsonl", []))

    def watch(self, words: list[str]) -> None:
        logs.append(self.folder / "watch.jsonl", words)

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
        sweep(self.folder, seconds=0)  # what an earlier attempt was writing when it died
        (self.folder / "begun").touch()

    def note(self, text: str, share: float = 0.0) -> None:
        logs.append(self.folder / "notes.jsonl", [text, share])

    def report(self, progress: Progress) -> None:
        logs.append(self.folder / "progress.jsonl", asdict(progress))
        if progress.ends_epoch:
            logs.append(self.folder / "epochs.jsonl", asdict(progress))
        if progress.scores:
            logs.append(self.folder / "scores.jsonl", asdict(progress))

    def finish(self, status: Status, save: Callable[[Path], Shape] | None = None, **details: Any) -> None:
        """Store the outcome and the vectors together, in one rename."""
        with staged_folder(self.result) as scratch:
            if save is not None:
                details["words"], details["dim"] = save(scratch)
                note_sizes(scratch)
            write_json(scratch / "outcome.json", {"status": status, **details})

    def _read_status(self) -> Status:
        alive = not self.result.exists() and self._alive()
        if self.result.exists():  # asked again: the run may have finished in between
            self.outcome = read_json(self.result / "outcome.json")
            if not intact(self.result):
                raise self._damage()
            return Status(self.outcome["status"])
        if not alive:
            return Status.INTERRUPTED
        return Status.RUNNING if (self.folder / "begun").exists() else Status.QUEUED

    def _alive(self) -> bool:
        if not (self.folder / "claimed").exists():
            return time.time() - (self.folder / "record.json").stat().st_mtime < _START_SECONDS
        with FileLock(self.folder / "asking.lock").acquire(poll_interval=0.001):  # or readers would see each other
            try:
                with FileLock(self.folder / "alive.lock").acquire(blocking=False):
                    return False
            except Timeout:
                return True

    def _check_record(self) -> None:
        """Raises unless it has what every page reads."""
        if self.record["kind"] != "trained":
            _ = self.record["source"]["name"], self.record["source"]["limit"]
            return
        try:
            _ = self.settings, self.record["corpus"]["key"], self.record["corpus"]["part"], self.record["work"]
        except UserError as error:
            raise self._damage() from error

    def _damage(self) -> UserError:
        return UserError("Its files are damaged. Delete the model, then train or import it again.")

    def _reports(self, name: str, about: int | None = None) -> list[Progress]:
        return [Progress(**report) for report in logs.read(self.folder / name, about)]
