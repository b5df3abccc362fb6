"""The one way in which work is done: claim it, wait for its turn, do it, and store how it ended.

Pages launch a process for this. A command or a notebook is a process already, and calls it.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from w2v_core.errors import Remedy, UserError, explained
from w2v_core.storage.files import remove_file, remove_folder, staged_folder, sweep, write_json
from w2v_core.storage.integrity import Seal
from w2v_core.storage.records import stamped
from w2v_core.training.progress import DivergedError, Progress
from w2v_core.workspace.entry import INCOMING, Entry, holds_vectors, result_folder, result_folders
from w2v_core.workspace.jobs import queue
from w2v_core.workspace.jobs.job import CancelledError, Interrupts, Job
from w2v_core.workspace.records import Outcome, Status

CHECKPOINT = "checkpoint.npz"


class Ended(NamedTuple):
    entry: Entry
    error: UserError | None  # why this attempt failed, if it did
    interrupted: bool  # by Ctrl-C

    @property
    def gpu_failed(self) -> bool:
        return self.error is not None and self.error.remedy == Remedy.finish_on_cpu(self.entry.name)


def carry_out(
    entries: Sequence[Entry],
    on_note: Callable[[str], object] = lambda note: None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    prepare: Callable[[Job], None] | None = None,
) -> list[Ended]:
    """In turn. However a piece of work ends, its entry says so. Ctrl-C stops them all."""
    interrupts, ended = Interrupts(), []
    with ExitStack() as stack:
        for entry in entries:
            # The system drops the lock if this process dies, however it dies.
            stack.enter_context(FileLock(entry.folder / "alive.lock"))
            (entry.folder / "claimed").touch()
        stack.enter_context(interrupts.caught())
        for entry in entries:
            if not (entry := entry.again()).active:  # it was launched twice, and the other process has done it
                ended.append(Ended(entry, None, False))
                continue
            if len(entries) > 1 and not interrupts.seen:
                on_note(f'Training "{entry.name}" on {entry.run.text.tokens:,} tokens.')
            error = _attempt(Job(entry, interrupts, on_note, on_progress), prepare)
            ended.append(Ended(_tidied(entry), error, interrupts.seen))
    return ended


def _attempt(job: Job, prepare: Callable[[Job], None] | None) -> UserError | None:
    entry, job.interrupts.deferred = job.entry, False
    try:
        try:
            with queue.turn(job) if entry.trains else nullcontext():
                sweep(entry.folder, seconds=0)  # what an earlier attempt was writing when it died
                (entry.folder / "begun").touch()
                if prepare:
                    prepare(job)
                _store(entry, lambda folder: _work(job, folder))
            return None
        finally:
            job.interrupts.deferred = True
    except (CancelledError, KeyboardInterrupt) as stop:
        job.interrupts.seen |= isinstance(stop, KeyboardInterrupt)
        message = "It was stopped before it had got going." if entry.trains else "It was cancelled."
        _store(entry, lambda folder: Outcome(Status.CANCELLED, "" if entry.usable else message))
        return None
    except (UserError, OSError) as failure:
        error = explained(failure, with_path=False)
        status = Status.DIVERGED if isinstance(error, DivergedError) else Status.FAILED
        _store(entry, lambda folder: Outcome(status, f"{error.message} {error.remedy.page}".strip()))
        return error
    except Exception as bug:
        log = " Its worker.log says more." if (entry.folder / "worker.log").exists() else ""
        message = f"The work failed with {type(bug).__name__}.{log}"
        _store(entry, lambda folder: Outcome(Status.FAILED, message))
        raise


def _work(job: Job, folder: Path) -> Outcome:
    """These take seconds and much memory to load, which work that is waiting should not hold."""
    if job.entry.trains and "torch" not in sys.modules:
        job.show("Loading PyTorch.")
    if job.entry.is_sweep:
        from w2v_core.workspace.jobs.sweeping import sweep

        return sweep(job)
    if job.entry.is_run:
        from w2v_core.workspace.jobs.training import train

        return train(job, folder)
    from w2v_core.workspace.jobs.importing import bring_in

    return bring_in(job, folder)


def _store(entry: Entry, fill: Callable[[Path], Outcome]) -> None:
    """The outcome and any vectors appear together, in one rename. An attempt ends only once."""
    assert entry.record is not None
    if not (result := result_folder(entry.folder, entry.record.attempt)).exists():
        with staged_folder(result) as scratch:
            write_json(scratch / "outcome.json", stamped(fill(scratch)))
            Seal(scratch).make()


def _tidied(entry: Entry) -> Entry:
    """Only now, and only what the attempt's result has replaced."""
    results = result_folders(entry.folder)
    done = entry.again()
    for earlier in results[1:]:
        if done.result == results[0] or not holds_vectors(earlier):
            with suppress(OSError):  # Windows refuses while a page has it mapped; the next attempt tries again
                remove_folder(earlier)
    if not done.resumable:
        for name in (CHECKPOINT, INCOMING):
            remove_file(entry.folder / name)
    return entry.again()
