"""Doing work in a process that outlives the page, the server and the terminal's Ctrl-C."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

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
    variables = {"OMP_NUM_THREADS": str(threads)} if threads else {}
    detach("w2v_core.workspace.jobs", paths, entries[0].folder / "worker.log", **variables)


def detach(module: str, paths: Sequence[Path], log: Path, **variables: str) -> None:
    detached = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with log.open("ab") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, paths)],
            cwd=PACKAGE_PARENT,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            creationflags=detached,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
