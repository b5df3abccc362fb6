"""Starting a run. Its work is in `worker`."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict

from w2v_core.locations import PACKAGE_PARENT
from w2v_core.training.estimate import Estimate, estimate, work
from w2v_core.training.plan import Plan
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace


def create(workspace: Workspace, name: str, plan: Plan, watch: Sequence[str] = ()) -> Entry:
    if plan.settings.warm_start:
        models.find(workspace, plan.settings.warm_start).load()  # refuse a wrong name now, not in the worker
    corpus = plan.corpus
    origin = {
        "key": corpus.key,
        "table": corpus.table_key,
        "name": corpus.name,
        "sha256": corpus.sha256,
        "column": corpus.column,
        "tokens": corpus.tokens,
    }
    settings = asdict(plan.settings)
    with models.creating(
        workspace, name, "trained", ["torch", "numba", "numpy"], corpus=origin, settings=settings, work=work(plan)
    ) as entry:
        entry.watch(list(watch))
    return models.find(workspace, name)


def estimate_for(workspace: Workspace, plan: Plan) -> Estimate:
    """From the speed of this workspace's own runs, where it has like ones."""
    earlier = [
        (entry.settings, entry.record["work"] * entry.outcome["share"], entry.outcome["train_seconds"])
        for entry in models.entries(workspace)
        if entry.is_run and entry.usable
    ]
    return estimate(plan, earlier)


def launch(workspace: Workspace, entry: Entry) -> None:
    """Train in a process that outlives the page, the server and the terminal's Ctrl-C."""
    detached = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with (entry.folder / "worker.log").open("ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "w2v_core.workspace.worker", str(workspace.root), entry.folder.name],
            cwd=PACKAGE_PARENT,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
