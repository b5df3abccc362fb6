"""Following work as it goes, and reading a run when it has ended."""

from collections.abc import Sequence

from w2v_core.analysis import diagnosis
from w2v_core.analysis.diagnosis import Finding, Severity
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.lookup import typed_list, typed_word
from w2v_core.analysis.maps.watched import Place
from w2v_core.analysis.neighbours import Neighbours, nearest
from w2v_core.api.arguments import verb
from w2v_core.api.refs import ModelInfo, Ref, entry_of, info_of
from w2v_core.api.words import MissingWordError, listing_of, query_in
from w2v_core.errors import Remedy, UserError
from w2v_core.results import Result
from w2v_core.training.progress import Progress
from w2v_core.training.stages import Stage, Stages
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import control, queue
from w2v_core.workspace.jobs.life_cycle import Ended
from w2v_core.workspace.jobs.observer import WATCHED_NEIGHBOURS, reported_list, watched_lists, watched_places
from w2v_core.workspace.records import Status

__all__ = ["Finding", "Severity"]

MOST_WATCHED = 4


class RunProgress(Result):
    model: ModelInfo  # as it is now
    note: str  # what it is doing, where no report says that
    share: float  # done
    stopping: bool
    curve: list[Progress]
    scored: list[Progress]  # the reports that carry test scores
    stages: list[Stage]  # of a run


def progress(model: Ref, *, workspace: Workspace | None = None) -> RunProgress:
    """Of a run, an import or a download."""
    entry = entry_of(model, workspace)
    note, share = entry.latest_note() if entry.active else ("", 0.0)
    if entry.status is Status.QUEUED and entry.trains and (ahead := queue.ahead_of(entry)):
        note = "Number 1 in the queue, so it is next." if ahead == 1 else f"Number {ahead} in the queue."
    return RunProgress(
        model=info_of(entry),
        note=note,
        share=min(share, 1.0) if (note and share) or not entry.curve else entry.curve[-1].share,
        stopping=entry.active and entry.stop_requested(),
        curve=entry.curve,
        scored=entry.scored,
        stages=Stages(entry.run.settings).all if entry.is_run else [],
    )


def stop(*models: Ref, workspace: Workspace | None = None) -> None:
    """A run keeps what it has learned, and any work can be resumed."""
    for model in models:
        control.stop(entry_of(model, workspace))


def watch(model: Ref, words: str, *, workspace: Workspace | None = None) -> None:
    """The words whose neighbours a run reports, with commas between."""
    entry = entry_of(model, workspace)
    control.watch(entry, list(dict.fromkeys(map(typed_word, typed_list(words, MOST_WATCHED)))))


def watched(
    model: Ref, *, min_count: int | None = None, hide_names: bool = False, workspace: Workspace | None = None
) -> dict[str, Neighbours | None]:
    """Each watched word's neighbours: none if the model lacks it, and None until the run has said.

    A run that is going on takes a moment to follow a change of `min_count` or `hide_names`.
    """
    entry, listing = entry_of(model, workspace), listing_of(min_count, hide_names)
    words = entry.watched_words()
    if entry.usable and entry.status is not Status.RUNNING:
        lists = watched_lists(entry.load(), words, listing)
        return {word: found or _guessed_list(entry, word, listing) for word, found in lists.items()}
    if entry.own and entry.active and Listing(*entry.watched_listing()) != listing:
        control.list_watched(entry, listing.min_count, listing.hide_names)
    return {word: reported_list(entry.curve[-1], word) if entry.curve else None for word in words}


def watched_map(
    model: Ref, *, min_count: int | None = None, hide_names: bool = False, workspace: Workspace | None = None
) -> dict[str, Place]:
    """The watched words, then their neighbours, each with its place and the number of its watched word."""
    entry = entry_of(model, workspace)
    if entry.usable and entry.status is not Status.RUNNING:
        return watched_places(entry.load(), entry.watched_words(), listing_of(min_count, hide_names))
    return entry.curve[-1].places if entry.curve else {}


def visitors_runs(*, workspace: Workspace) -> list[ModelInfo]:
    """For the host, who may need the machine."""
    return [] if workspace.host else [info_of(run) for run in queue.waiting(workspace) if not run.own]


@verb
def diagnose(model: Ref, *, workspace: Workspace | None = None) -> list[Finding]:
    """What a run's curves say about it. Empty if it made too few reports to tell."""
    entry = entry_of(model, workspace)
    if entry.is_run and not entry.usable:
        raise UserError(f'"{entry.name}" can\'t be diagnosed. {entry.problem}')
    return diagnosis_of(entry)


def _guessed_list(entry: Entry, word: str, listing: Listing) -> Neighbours:
    try:
        return nearest(entry.load(), query_in(entry, word), WATCHED_NEIGHBOURS, listing)
    except MissingWordError:
        return Neighbours()


def diagnosis_of(entry: Entry) -> list[Finding]:
    first_stage = [report for report in entry.curve if not report.stage]
    return diagnosis.diagnose(entry.run.settings, entry.run.text.tokens, first_stage, entry.outcome.share)


def check_all_finished(ended: Sequence[Ended], remedy: Remedy | None = None) -> None:
    for one in ended:
        if (entry := one.entry).status is not Status.READY:
            remedy = Remedy.finish_on_cpu(entry.name) if remedy and one.gpu_failed else remedy
            raise UserError(
                f'"{entry.name}" did not finish. {entry.problem or "It was stopped."}',
                remedy if entry.resumable else None,
            )
