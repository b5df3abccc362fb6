"""Doing work in a process that outlives the page, the server and the terminal's Ctrl-C."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence

from w2v_core.locations import PACKAGE_PARENT
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs import queue


def launch(entries: Sequence[Entry], *, threads: int | None = None) -> None:
    """One process does them in turn."""
    if not entries:
        return
    for entry in entries:
        if entry.is_run:
            queue.join(entry)
    paths = [entries[0].workspace.shared.root, *(entry.folder for entry in entries)]
    detached = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with (entries[0].folder / "worker.log").open("ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "w2v_core.workspace.jobs", *map(str, paths)],
            cwd=PACKAGE_PARENT,
            env=os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {}),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=detached,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
