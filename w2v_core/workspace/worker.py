"""Carrying out a run: wait for its turn, train, report, and store the outcome.

Pages launch a process for it. `w2v train` is a process of its own already, and calls `carry_out`.
"""

from collections.abc import Callable
from contextlib import suppress

from w2v_core.errors import DivergedError, UserError, describe
from w2v_core.training.memory import shortage_explained
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.vectors.model import Model
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import checkpoints, models, queue
from w2v_core.workspace.entry import CancelledError, Entry, Status
from w2v_core.workspace.home import Workspace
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
        if not Entry(entry.folder).active:  # it was resumed twice, and the other process has done it
            return Entry(entry.folder)
        try:
            if ahead := queue.ahead_of(workspace, entry):
                on_note(f"Waiting for its turn, with {ahead} ahead.")
            with queue.turn(workspace, entry), shortage_explained(entry.settings):
                entry.begin()
                entry.note("Loading PyTorch.")
                _train(workspace, entry, on_progress, note)
        except (CancelledError, KeyboardInterrupt):
            entry.finish(Status.CANCELLED, message="It was stopped before it had got going.")
        except DivergedError as error:
            entry.finish(Status.DIVERGED, message=str(error))
        except (UserError, OSError) as error:
            entry.finish(Status.FAILED, message=describe(error, with_path=False))
        except Exception as error:
            entry.finish(
                Status.FAILED, message=f"Training failed with {type(error).__name__}. Its worker.log says more."
            )
            raise
        if not (done := Entry(entry.folder)).resumable:
            (entry.folder / checkpoints.FILE).unlink(missing_ok=True)
    return done


def _train(
    workspace: Workspace, entry: Entry, on_progress: Callable[[Progress], None], on_note: Callable[[str], None]
) -> None:
    # These take seconds and much memory to load, which a run that is waiting should not hold.
    from w2v_core.training.loop import Trainer
    from w2v_core.workspace.corpora import corpus_behind
    from w2v_core.workspace.observer import Observer

    settings, state = entry.settings, checkpoints.rewind(entry.folder)
    plan = Plan(corpus_behind(workspace, entry), settings)
    words, start = plan.vocabulary.words, None
    if settings.warm_start and state is None:
        start = starting_vectors(models.find(workspace, settings.warm_start).load(), words, settings.dim)
        on_note(f'Warm start: "{settings.warm_start}" knows {len(start[0]):,} of the {len(words):,} words.')
    trainer = Trainer(plan, start, on_note)
    observe = Observer(words, trainer.inputs, entry.watched_words, settings)
    repeat = entry.record.get("repeat")  # is only ever asked for neighbours
    recorder = None if repeat else Recorder(entry.folder, trainer.inputs, words_kept(len(words), settings.dim))
    keep = checkpoints.Keeper(entry.folder, at_once=start is not None)  # the run then needs the other model no more
    last, learned = None, False
    with suppress(KeyboardInterrupt):
        for last in map(observe, trainer.run(state, keep)):
            learned = learned or last.loss is not None or state is not None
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
    model = Model.trained(entry.name, plan.vocabulary, trainer.inputs(), None if repeat else trainer.outputs())
    entry.finish(
        Status.READY if last.share == 1 else Status.STOPPED, model.save, train_seconds=last.seconds, share=last.share
    )
