"""A run's state on disk, from which it can go on as if it had never stopped."""

import os
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from w2v_core.storage import staged_file
from w2v_core.training.progress import State

FILE = "checkpoint.npz"
SECONDS = float(os.environ.get("W2V_CHECKPOINT_SECONDS", 10))
_TIME_SHARE = 0.02  # a large model is saved less often
_LOGS = ("progress.jsonl", "epochs.jsonl", "scores.jsonl", "snapshots.jsonl", "snapshots.f16")


def rewind(folder: Path) -> State | None:
    """The last checkpoint, with the run's logs cut back to that moment. With none, or a damaged one, to the start."""
    try:
        with np.load(folder / FILE) as stored:
            state: State | None = dict(stored)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile):
        state = None
    for name, size in zip(_LOGS, [0] * len(_LOGS) if state is None else state["logs"].tolist(), strict=True):
        if (path := folder / name).exists():
            os.truncate(path, min(size, path.stat().st_size))
    return state


class Keeper:
    def __init__(self, folder: Path, *, at_once: bool) -> None:
        self._folder, self._due = folder, time.monotonic() + (0 if at_once else SECONDS)

    def __call__(self, state: Callable[[], State]) -> None:
        """Called whenever a checkpoint could be taken."""
        if (started := time.monotonic()) < self._due:
            return
        logs = [path.stat().st_size if (path := self._folder / name).exists() else 0 for name in _LOGS]
        with staged_file(self._folder / FILE) as scratch:
            np.savez(scratch, allow_pickle=False, logs=logs, **state())
        self._due = time.monotonic() + max(SECONDS, min(SECONDS, 1) * (time.monotonic() - started) / _TIME_SHARE)
