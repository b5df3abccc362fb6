"""Doing work in a process that outlives the page, the server and the terminal's Ctrl-C."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from w2v_core.locations import PACKAGE_PARENT
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs import queue

_WORKER = "w2v_core.workspace.jobs"


class Standby:
    """A worker that has loaded PyTorch and the compiled step, and waits for its orders. It ends with the server."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._lock:
            if self._waiting is None:
                self._waiting = _started([_WORKER], subprocess.PIPE, subprocess.DEVNULL, {})

    def dismiss(self) -> None:
        with self._lock:
            process, self._waiting = self._waiting, None
        if process:
            process.communicate()  # which closes its input

    def take(self, paths: Sequence[Path], log: Path, threads: int | None) -> bool:
        """Whether one was there. The next starts when this one has ended, so as not to slow it."""
        with self._lock:
            process, self._waiting = self._waiting, None
        if process is None or process.stdin is None:
            return False
        threading.Thread(target=self._replace, args=[process], daemon=True).start()
        try:
            with process.stdin as orders:
                orders.write(json.dumps([list(map(str, paths)), str(log), threads]).encode() + b"\n")
        except OSError:  # it has died
            return False
        return True

    def _replace(self, process: subprocess.Popen[bytes]) -> None:
        process.wait()
        self.start()


STANDBY = Standby()


def launch(entries: Sequence[Entry], *, threads: int | None = None) -> None:
    """One process does them in turn."""
    if not entries:
        return
    for entry in entries:
        if entry.trains:
            queue.join(entry)
    paths, log = [entries[0].workspace.shared.root, *(one.folder for one in entries)], entries[0].folder / "worker.log"
    if not (entries[0].trains and STANDBY.take(paths, log, threads)):
        detach(_WORKER, paths, log, **{"OMP_NUM_THREADS": str(threads)} if threads else {})


def detach(module: str, paths: Sequence[Path], log: Path, **variables: str) -> None:
    with log.open("ab") as output:
        process = _started([module, *map(str, paths)], subprocess.DEVNULL, output, variables)
    threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie


def _started(
    arguments: Sequence[str], stdin: int, output: int | IO[bytes], variables: dict[str, str]
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=PACKAGE_PARENT,
        env=os.environ | variables,
        stdin=stdin,
        stdout=output,
        stderr=output,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) | getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
