"""Doing an entry's work in a process that outlives the page, the server and the terminal's Ctrl-C."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

from w2v_core.locations import PACKAGE_PARENT
from w2v_core.workspace import queue
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace


def launch(workspace: Workspace, *entries: Entry, threads: int | None = None) -> None:
    """One process does them in turn."""
    for entry in entries:
        if entry.is_run:
            queue.join(workspace, entry)
    folders = [str(entry.folder) for entry in entries]
    detached = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with (entries[0].folder / "worker.log").open("ab") as log:
        process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "w2v_core.workspace.launching",
                str(workspace.root),
                str(workspace.shared.root),
                *folders,
            ],
            cwd=PACKAGE_PARENT,
            env=os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {}),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie


def _work(workspace: Workspace, entries: list[Entry]) -> None:
    from w2v_core.workspace import pretrained, worker

    with ExitStack() as claims:
        for entry in entries:
            claims.enter_context(entry.claimed())
        for entry in entries:
            if entry.kind == "trained":
                worker.carry_out(workspace, entry)
            else:
                pretrained.carry_out(workspace, entry)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the pages come first
    root, host, *paths = map(Path, sys.argv[1:])
    _work(Workspace(root, None if host == root else Workspace(host)), list(map(Entry, paths)))
