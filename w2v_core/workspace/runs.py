"""Creating a run. Its work is in `worker`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from w2v_core.training.estimate import Estimate, estimate, work
from w2v_core.training.plan import Plan
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace


def create(workspace: Workspace, name: str, plan: Plan, watch: Sequence[str] = (), split: str | None = None) -> Entry:
    """`split` marks the two halves of one split."""
    if plan.settings.warm_start:
        models.find(workspace, plan.settings.warm_start).load()  # refuse a wrong name now, not in the worker
    record = {"corpus": origin(plan), "settings": asdict(plan.settings), "work": work(plan), "split": split}
    with models.creating(workspace, name, "trained", ["torch", "numba", "numpy"], **record) as entry:
        entry.watch(list(watch))
    return models.find(workspace, name)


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
