"""Creating a run. Its work is in `jobs`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from w2v_core.analysis.examples import example_words
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.formatting import duration
from w2v_core.training.estimate import Estimate, estimate, work
from w2v_core.training.plan import Plan
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import corpora, logs, models, snapshots, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import queue
from w2v_core.workspace.records import Role, RunRecord

VISITOR_SECONDS = 600


def create(
    workspace: Workspace,
    name: str,
    table: Table,
    plan: Plan,
    *,
    role: Role = Role.MODEL,
    folder: Path | None = None,
    split: str | None = None,
    source: warm_starts.Source | None = None,
) -> Entry:
    """After `admit`. A run in another `role` than a model's has a `folder` of its own.

    It starts from the `source`, or else from the model that its settings name.
    """
    settings, words, warm_start, start = plan.settings, plan.vocabulary.words, None, None
    if settings.warm_start:
        warm_start, model = source or warm_starts.Source.named(workspace, settings.warm_start)
        start = starting_vectors(model, words, settings.dim)
        settings = replace(settings, warm_start=warm_start.name)
    record = RunRecord(
        name=name if folder else models.new_name(workspace, name),
        created=models.now(),
        versions=versions(),
        attempt=0,
        text=corpora.origin_of(table, plan.corpus),
        settings=settings,
        warm_start=warm_start,
        work=work(plan),
        role=role,
        split=split,
    )

    def fill(scratch: Path) -> None:
        warm_starts.save(scratch, start)
        if role is Role.MODEL:
            logs.append(scratch / "watch.jsonl", example_words(words, plan.corpus.stop_words))

    return models.create(workspace, record, fill, folder)


def versions() -> dict[str, str]:
    return models.versions_of("torch", "numba", "numpy")


def plan_of(entry: Entry) -> Plan:
    return Plan(corpora.text_behind(entry)[1], entry.training.settings)


def admit(workspace: Workspace, plans: Sequence[Plan]) -> None:
    """A visitor has one piece of work in the queue at a time, of bounded length and size."""
    if not workspace.host or not plans:
        return
    if busy := next((run for run in queue.waiting(workspace) if run.own), None):
        raise UserError(f'Your run "{busy.name}" is still {busy.status}. Wait for it, or stop it.')
    check_turn(workspace, estimate_for(workspace, *plans).seconds)
    numbers = sum(len(plan.vocabulary) * plan.settings.dim for plan in plans)
    workspace.check_room(16 * numbers + snapshots.BUDGET)  # two tables, and a checkpoint of them


def check_turn(workspace: Workspace, seconds: float) -> None:
    if workspace.host and seconds > VISITOR_SECONDS:
        raise UserError(
            f"This would train for about {duration(seconds)}, and a visitor's turn is {duration(VISITOR_SECONDS)}. "
            "Lower the epochs or the dimensions, or ask for fewer runs."
        )


def estimate_for(workspace: Workspace, *plans: Plan) -> Estimate:
    """Of them all, from the speed of this workspace's own runs, where it has like ones."""
    earlier = [
        (entry.run.settings, entry.run.work * entry.outcome.share, entry.outcome.train_seconds)
        for entry in models.entries(workspace)
        if entry.is_run and entry.usable
    ]
    each = [estimate(plan.settings, work(plan), earlier) for plan in plans]
    return replace(each[0], seconds=sum(one.seconds for one in each))
