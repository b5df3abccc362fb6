"""Carrying out a run: wait for its turn, train, report, and store the outcome.

Pages start this module as a process. `w2v train` is a process of its own already, and calls `carry_out`.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from w2v_core.analysis.neighbours import nearest
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import DivergedError, UserError
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import WATCHED_NEIGHBOURS, Entry, Status
from w2v_core.workspace.home import Workspace

_WATCH_SECONDS = 1.0


class _Cancelled(Exception):
    pass


def carry_out(
    workspace: Workspace,
    entry: Entry,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_note: Callable[[str], None] = lambda note: None,
) -> Entry:
    """However the run ends, its entry says so. Ctrl-C is a Stop."""
    with entry.claimed():
        try:
            with _turn(workspace, entry, on_note):
                entry.begin()
                _train(workspace, entry, on_progress)
        except (_Cancelled, KeyboardInterrupt):
            entry.finish(Status.CANCELLED, message="It was stopped before it had learned anything. Train it again.")
        except DivergedError as error:
            entry.finish(Status.DIVERGED, message=str(error))
        except UserError as error:
            entry.finish(Status.FAILED, message=str(error))
        except Exception as error:
            entry.finish(Status.FAILED, message=f"Training failed: {type(error).__name__}: {error}")
            raise
    return Entry(entry.folder)


@contextmanager
def _turn(workspace: Workspace, entry: Entry, on_note: Callable[[str], None]) -> Iterator[None]:
    lock, waited = FileLock(workspace.turn_lock), False
    while not lock.is_locked:
        if entry.stop_requested():
            raise _Cancelled
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            if not waited:
                on_note("Waiting for another run to finish.")
            waited = True
    try:
        yield
    finally:
        lock.release()


def _train(workspace: Workspace, entry: Entry, on_progress: Callable[[Progress], None]) -> None:
    from w2v_core.training.loop import Trainer  # PyTorch takes seconds to load, so the run is claimed first

    plan = Plan(Corpus(workspace.corpora / entry.record["corpus"]["key"]), Settings(**entry.record["settings"]))
    trainer, words = Trainer(plan), plan.vocabulary.words
    last: Progress | None = None
    learned, watched_at = False, -_WATCH_SECONDS
    try:
        for progress in trainer.run():
            stopping = progress.share == 1 or entry.stop_requested()
            neighbours = last.neighbours if last else {}
            if stopping or progress.seconds - watched_at >= _WATCH_SECONDS:
                watched_at = progress.seconds
                neighbours = _neighbours(entry, words, trainer.inputs)
            last = replace(progress, neighbours=neighbours)
            learned = learned or progress.loss is not None
            entry.report(last)
            on_progress(last)
            if stopping:
                break
    except KeyboardInterrupt:
        pass
    if last is None or (not learned and last.share < 1):
        raise _Cancelled
    if not learned:
        raise UserError("Subsampling left no word with a context. Set the threshold to 0, or add text.")
    trainer.check_finite()
    model = Model.of(entry.name, words, trainer.inputs(), trainer.outputs(), plan.vocabulary.counts)
    entry.finish(Status.READY if last.share == 1 else Status.STOPPED, model, train_seconds=last.seconds)


def _neighbours(entry: Entry, words: list[str], vectors: Callable[[], Any]) -> dict[str, list[tuple[str, float]]]:
    if not (watched := entry.watched_words()):
        return {}
    model = Model.of(entry.name, words, vectors())
    return {word: list(nearest(model, word, WATCHED_NEIGHBOURS)) if word in model else [] for word in watched}


if __name__ == "__main__":
    home = Workspace(Path(sys.argv[1]))
    carry_out(home, Entry(home.models / sys.argv[2]))
