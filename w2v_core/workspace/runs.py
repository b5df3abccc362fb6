"""Creating a run. Its work is in `worker`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2v_core.errors import UserError
from w2v_core.storage import staged_folder, write_record
from w2v_core.training.estimate import Estimate, estimate, work
from w2v_core.training.plan import Plan
from w2v_core.training.progress import duration
from w2v_core.training.settings import Settings
from w2v_core.workspace import models, queue, snapshots
from w2v_core.workspace.corpora import corpus_behind
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

VISITOR_SECONDS = 600


def create(workspace: Workspace, name: str, plan: Plan, watch: Sequence[str] = (), split: str | None = None) -> Entry:
    """`split` marks the two halves of one split, which is admitted as a whole."""
    if split is None:
        admit(workspace, [plan])
    check_warm_start(workspace, plan.settings)
    record = record_of(plan) | {"split": split}
    with models.creating(workspace, name, "trained", ["torch", "numba", "numpy"], **record) as entry:
        entry.watch(list(watch))
    return models.find(workspace, name)


def create_hidden(folder: Path, record: Mapping[str, Any]) -> Entry:
    """A run that is not one of the user's models: another seed, a shuffled half or a lesson's trial."""
    with staged_folder(folder) as scratch:
        write_record(scratch, {**record, "repeat": True})
    return Entry(folder)


def check_warm_start(workspace: Workspace, settings: Settings) -> None:
    """Refuse a wrong name now, not in the worker."""
    if settings.warm_start:
        models.find(workspace, settings.warm_start).load()


def admit(workspace: Workspace, plans: Sequence[Plan]) -> None:
    """A visitor has one piece of work in the queue at a time, of bounded length and size."""
    if not workspace.host:
        return
    if busy := next((run for run in queue.waiting(workspace) if workspace.owns(run.folder)), None):
        raise UserError(f'Your run "{busy.name}" is still in the queue. Wait for it, or stop it.')
    if (seconds := sum(estimate_for(workspace, plan).seconds for plan in plans)) > VISITOR_SECONDS:
        raise UserError(
            f"This would train for about {duration(seconds)}, and a visitor's turn is {duration(VISITOR_SECONDS)}. "
            "Lower the epochs or the dimensions."
        )
    numbers = sum(len(plan.vocabulary) * plan.settings.dim for plan in plans)
    workspace.check_room(16 * numbers + snapshots.BUDGET)  # two tables, and a checkpoint of them


def resume(workspace: Workspace, entry: Entry) -> Entry:
    """Make a run or a download that ended early ready to be carried out again."""
    models.check_free(workspace, entry)
    if not entry.resumable:
        raise UserError(f'"{entry.name}" is {entry.status}, so there is nothing to resume.')
    if entry.is_run:
        admit(workspace, [Plan(corpus_behind(workspace, entry), entry.settings)])
    return entry.reopen()


def record_of(plan: Plan) -> dict[str, Any]:
    return {"corpus": origin(plan), "settings": asdict(plan.settings), "work": work(plan)}


def origin(plan: Plan) -> dict[str, Any]:
    corpus = plan.corpus
    return {
        "key": corpus.key,
        "table": corpus.table_key,
        "name": corpus.name,
        "sha256": corpus.sha256,
        "column": corpus.column,
        "part": corpus.record.get("part"),
        "documents": corpus.documents,
        "tokens": corpus.tokens,
    }


def estimate_for(workspace: Workspace, plan: Plan) -> Estimate:
    """From the speed of this workspace's own runs, where it has like ones."""
    earlier = [
        (entry.settings, entry.record["work"] * entry.outcome["share"], entry.outcome["train_seconds"])
        for entry in models.entries(workspace)
        if entry.is_run and entry.usable
    ]
    return estimate(plan, earlier)
