"""Carrying out a run: wait for its turn, train, report, and store the outcome.

Pages launch a process for it. `w2v train` is a process of its own already, and calls `carry_out`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import DivergedError, UserError
from w2v_core.training.memory import shortage_explained
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.vectors.model import Model
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import models
from w2v_core.workspace.entry import CancelledError, Entry, Status
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.observer import Observer
from w2v_core.workspace.snapshots import Recorder, words_kept


def carry_out(
    workspace: Workspace,
    entry: Entry,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    on_note: Callable[[str], None] = lambda note: None,
) -> Entry:
    """However the run ends, its entry says so. Ctrl-C is a Stop."""

    def note(text: str) -> None:
        entry.note(text)
        on_note(text)

    with entry.claimed():
        try:
            with _turn(workspace, entry, note), shortage_explained(entry.settings):
                entry.begin()
                entry.note("Loading PyTorch.")
                _train(workspace, entry, on_progress, note)
        except (CancelledError, KeyboardInterrupt):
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
    # A lesson's run takes seconds, and a class is waiting: it doesn't queue behind the long ones.
    lock, ahead = FileLock(workspace.lessons / "turn.lock" if entry.record.get("lesson") else workspace.turn_lock), None
    while not lock.is_locked:
        if entry.stop_requested():
            raise CancelledError
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            running = next((run.name for run in models.active_runs(workspace) if run.status is Status.RUNNING), ahead)
            if running != ahead:
                on_note(f'Waiting for "{running}" to finish.')
            ahead = running
    try:
        yield
    finally:
        lock.release()


def _train(
    workspace: Workspace, entry: Entry, on_progress: Callable[[Progress], None], on_note: Callable[[str], None]
) -> None:
    from w2v_core.training.loop import Trainer  # PyTorch takes seconds to load, so the run is claimed first

    settings = entry.settings
    plan = Plan(Corpus(workspace.corpora / entry.record["corpus"]["key"]), settings)
    words, start = plan.vocabulary.words, None
    if settings.warm_start:
        start = starting_vectors(models.find(workspace, settings.warm_start).load(), words, settings.dim)
        on_note(f'Warm start: "{settings.warm_start}" knows {len(start[0]):,} of the {len(words):,} words.')
    trainer = Trainer(plan, start, on_note)
    observe = Observer(words, trainer.inputs, entry.watched_words, settings)
    repeat = entry.record.get("repeat")  # is only ever asked for neighbours
    recorder = None if repeat else Recorder(entry.folder, trainer.inputs, words_kept(len(words), settings.dim))
    last, learned = None, False
    with suppress(KeyboardInterrupt):
        for last in map(observe, trainer.run()):
            learned = learned or last.loss is not None
            entry.report(last)
            if recorder:
                recorder.see(last)
            on_progress(last)
            if entry.stop_requested():
                break
    if last is None or (not learned and last.share < 1):
        raise CancelledError
    if not learned:
        raise UserError("Subsampling left no word with a context. Set the threshold to 0, or add text.")
    trainer.check_finite()
    if recorder:
        recorder.take(last)
    outputs = None if repeat else trainer.outputs()
    model = Model.trained(entry.name, plan.vocabulary, trainer.inputs(), outputs)
    entry.finish(
        Status.READY if last.share == 1 else Status.STOPPED, model.save, train_seconds=last.seconds, share=last.share
    )
