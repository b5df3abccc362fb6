"""One model's folder, as it is read: where the model came from, how its work is going, and its vectors.

Each attempt at the work ends in a result folder of its own. The model is the latest of them that holds vectors, so
it stays usable whatever becomes of a later attempt. Only `jobs` changes any of this.
"""

import time
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import TYPE_CHECKING, NoReturn, cast

from filelock import FileLock, Timeout

from w2v_core.caching import remembered
from w2v_core.errors import GoneError, Remedy, UserError
from w2v_core.storage import records
from w2v_core.storage.files import read_json, subfolders
from w2v_core.storage.integrity import Seal
from w2v_core.training.progress import Progress
from w2v_core.workspace import logs
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import ImportRecord, Kind, ModelRecord, Outcome, RunRecord, Status, SweepRecord

if TYPE_CHECKING:
    from w2v_core.vectors.model import Model

INCOMING = "incoming"  # a download so far, or an upload
READ_AT_OPENING = 25_000_000  # numbers; a larger model's rows are checked as they are used
_START_SECONDS = 30  # how long a new worker may take to claim its work
_MOST_POINTS = 400
_UPLOAD_AGAIN = "Delete it, and import its file again."
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, TypeError, SyntaxError, TokenError)
_ENDED_EARLY = (Status.STOPPED, Status.CANCELLED, Status.FAILED, Status.INTERRUPTED, Status.DAMAGED)


def result_folder(folder: Path, attempt: int) -> Path:
    return folder / (f"result-{attempt}" if attempt else "result")


def result_folders(folder: Path) -> list[Path]:
    """The latest first."""
    return sorted(folder.glob("result*"), key=lambda path: (len(path.name), path.name), reverse=True)


def holds_vectors(result: Path) -> bool:
    """Sound or not."""
    return any(result.glob("*.npy"))


def fingerprint_in(result: Path) -> str | None:
    """Of the words and vectors as they were stored. None if there are none, or they have no checksums."""
    try:
        return Seal(result).checksum("words.json", "vectors.npy")
    except (OSError, ValueError, KeyError):
        return None


class Entry:
    """A snapshot, as seen from one workspace: the status is read when the entry is made."""

    def __init__(self, workspace: Workspace, folder: Path, name: str | None = None) -> None:
        self.workspace, self.folder = workspace, folder
        self.record: ModelRecord | None = None
        self.result: Path | None = None  # the folder with its vectors
        self.outcome = Outcome(Status.INTERRUPTED)  # that goes with those vectors
        self.problem = ""  # why it has no vectors, or why the latest attempt left none
        try:
            self.record = records.read_record(folder, "model", cast(type[ModelRecord], ModelRecord))
            self.status = self._read_status()
        except UserError as error:
            self.status = Status.NEWER if isinstance(error, records.NewerError) else Status.DAMAGED
            self.problem = str(error)
        self.name = name or (self.record.name if self.record else folder.name)
        self.created = self.record.created if self.record else ""

    def again(self) -> "Entry":
        """As it is now. Another model that has since taken its name is not it."""
        now = Entry(self.workspace, self.folder, self.name)
        if not self.folder.exists() or (now.record and now.created != self.created):
            raise GoneError(f'"{self.name}" has been deleted or renamed.')
        return now

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self.folder]

    @property
    def kind(self) -> Kind:
        if self.is_sweep:
            return Kind.SWEEP
        return Kind.TRAINED if self.is_run else Kind.PRETRAINED if self.record else Kind.UNKNOWN

    @property
    def is_run(self) -> bool:
        return isinstance(self.record, RunRecord)

    @property
    def is_sweep(self) -> bool:
        return isinstance(self.record, SweepRecord)

    @property
    def trains(self) -> bool:
        """And so takes a turn in the queue."""
        return self.is_run or self.is_sweep

    @property
    def training(self) -> RunRecord | SweepRecord:
        return self.sweep if self.is_sweep else self.run

    @property
    def sweep(self) -> SweepRecord:
        if not isinstance(self.record, SweepRecord):
            raise UserError(f'"{self.name}" is a model. Give the name of a sweep.' if self.record else self.problem)
        return self.record

    @property
    def run(self) -> RunRecord:
        if self.is_sweep:
            raise self._no_vectors()
        if not isinstance(self.record, RunRecord):
            raise UserError(
                f'"{self.name}" was trained elsewhere, so its text and run are not here. Choose a model of your own.'
                if self.record
                else self.problem
            )
        return self.record

    @property
    def own(self) -> bool:
        return self.workspace.owns(self.folder)

    @property
    def active(self) -> bool:
        return self.status in (Status.QUEUED, Status.RUNNING)

    @property
    def usable(self) -> bool:
        return self.result is not None

    @property
    def resumable(self) -> bool:
        """Work that ended early can go on, and damaged vectors can be made again."""
        return self.status in _ENDED_EARLY and self._can_be_redone()

    @property
    def version(self) -> str:
        """Tells these vectors from a deleted model's of the same name, and from those before it was resumed."""
        return f"{self.result} {self.created} {self.name}"

    def load(self, *, read_all: bool = False) -> "Model":
        """`read_all` checks every byte of a large model too, for what will use every byte."""
        if self.result is None:
            raise self._no_vectors()
        try:
            model = _opened(self)
            if (read_all or model.vectors.size <= READ_AT_OPENING) and not Seal(self.result).verify(model.adds_up):
                raise ValueError(self.result)
        except _UNREADABLE:
            if (now := self.again()).result != self.result:  # a later result has just replaced it
                return now.load(read_all=read_all)
            self.raise_damage()
        return model

    def fingerprint(self) -> str | None:
        if self.result and not fingerprint_in(self.result):
            self.load(read_all=True)  # which takes the checksums
        return fingerprint_in(self.result) if self.result else None

    def raise_damage(self) -> NoReturn:
        assert self.result is not None
        Seal(self.result).mark_damaged()
        raise self.again()._no_vectors()

    # What the work has written so far.

    @cached_property
    def curve(self) -> list[Progress]:
        """The reports, thinned evenly when there are many. The latest is always among them."""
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
        """What the work is doing, and the share done. Blank while a run's reports say it."""
        return logs.latest(self.folder / "notes.jsonl", tuple[str, float]) or ("Starting.", 0.0)

    def watched_words(self) -> list[str]:
        return logs.latest(self.folder / "watch.jsonl", list[str]) or []

    def watched_listing(self) -> tuple[int | None, bool]:
        """The floor that was asked for their lists, and whether names are hidden."""
        return logs.latest(self.folder / "listing.jsonl", tuple[int | None, bool]) or (None, False)

    def stop_requested(self) -> bool:
        return (self.folder / "stop").exists()

    def repeats(self) -> list["Entry"]:
        """This run again, under other seeds."""
        return [Entry(self.workspace, folder) for folder in sorted(subfolders(self.folder / "seeds"))]

    def _read_status(self) -> Status:
        assert self.record is not None
        latest = result_folder(self.folder, self.record.attempt)
        alive = not latest.exists() and self._alive()
        outcomes = self._outcomes()  # after that: the work may end in between
        ending = outcomes.get(latest)
        with_vectors = next(
            (path for path, one in outcomes.items() if (one.words if one else holds_vectors(path))), None
        )
        if with_vectors and (outcome := outcomes[with_vectors]):
            self.result, self.outcome = with_vectors, outcome

        if alive and latest not in outcomes:
            queued = not (self.folder / "begun").exists()
            doing = "being brought in" if not self.trains else "waiting for its turn" if queued else "training"
            self.problem = "" if self.usable else f"It is still {doing}."
            return Status.QUEUED if queued else Status.RUNNING
        if self.usable:
            cause = "Its process ended." if ending is None else ending.message
            self.problem = f"Resuming did not finish. {cause} The earlier vectors are kept." if cause else ""
            return self.outcome.status
        if with_vectors:
            advice = "" if self._can_be_redone() else _UPLOAD_AGAIN
            self.problem = f"Its files are damaged. {ending.message if ending and ending.message else advice}".strip()
            return Status.DAMAGED
        self.problem = ending.message if ending else "Its process ended before it could store the vectors."
        if self.is_sweep and not ending:
            self.problem = "Its process ended. The runs that had finished are kept."
        return ending.status if ending else Status.INTERRUPTED

    def _outcomes(self) -> dict[Path, Outcome | None]:
        """Of each attempt that has ended, the latest first. None where its files are damaged."""
        while True:
            outcomes = {path: _sound_outcome(path, self.is_sweep) for path in result_folders(self.folder)}
            if all(outcome or path.exists() for path, outcome in outcomes.items()):  # else one was just replaced
                return outcomes

    def _can_be_redone(self) -> bool:
        if not isinstance(self.record, ImportRecord):
            return self.trains
        return bool(self.record.source.offer or self.record.source.path or (self.folder / INCOMING).exists())

    def _alive(self) -> bool:
        try:
            if not (self.folder / "claimed").exists():
                return time.time() - (self.folder / records.FILE).stat().st_mtime < _START_SECONDS
            with (
                FileLock(self.folder / "asking.lock").acquire(poll_interval=0.001),  # or readers would see each other
                FileLock(self.folder / "alive.lock").acquire(blocking=False),
            ):
                return False
        except Timeout:
            return True
        except OSError:
            return False

    def _no_vectors(self) -> UserError:
        if not self.record:
            return UserError(self.problem)
        if self.is_sweep:
            return UserError(
                f'"{self.name}" is a sweep, which holds no vectors. Choose a model, or keep one of its runs.'
            )
        if self.status is not Status.DAMAGED:
            remedy = Remedy.resume(self.name) if self.resumable and self.own else None
            return UserError(f'"{self.name}" has no vectors. {self.problem}', remedy)
        damage = f'The files of "{self.name}" are damaged.'
        if not self.own:
            return UserError(f"{damage} Ask the host to mend it.")
        if not self.resumable:
            return UserError(f"{damage} {_UPLOAD_AGAIN}")
        return UserError(damage, Remedy.resume(self.name, f"To {'train' if self.is_run else 'import'} it again"))

    def _reports(self, name: str, about: int | None = None) -> list[Progress]:
        """An attempt that was killed may have got further than the vectors that are kept."""
        most = self.outcome.share if self.usable and not self.active else 1
        return [report for report in logs.read(self.folder / name, Progress, about) if report.share <= most]


def _sound_outcome(folder: Path, of_sweep: bool) -> Outcome | None:
    try:
        outcome = records.from_stored(read_json(folder / "outcome.json"), "outcome", Outcome, folder.parent.name)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    has_vectors = outcome.status in (Status.READY, Status.STOPPED) and not of_sweep
    return outcome if has_vectors == bool(outcome.words) and (not has_vectors or Seal(folder).looks_intact()) else None


@remembered(64, lambda entry: (entry.version, entry.own, Seal(entry.result).stamp()))
def _opened(entry: Entry) -> "Model":
    from w2v_core.vectors.model import Model

    assert entry.result is not None
    cleaning = (entry.run.text.rules, entry.run.settings.cleaning) if entry.is_run else None
    return Model.open(entry.name, entry.result, cleaning, entry)
