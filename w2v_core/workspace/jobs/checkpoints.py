"""A run's checkpoint on disk."""

import os
import time
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core.storage.files import staged_file
from w2v_core.storage.migrations import migrated_checkpoint
from w2v_core.training.checkpoint import Checkpoint, Position
from w2v_core.workspace.jobs.life_cycle import CHECKPOINT

SECONDS = float(os.environ.get("W2V_CHECKPOINT_SECONDS", 10))
_TIME_SHARE = 0.02  # a large model is saved less often


class Checkpointer:
    def __init__(self, folder: Path) -> None:
        self._path, self._due_at = folder / CHECKPOINT, time.monotonic() + SECONDS

    @property
    def due(self) -> bool:
        return time.monotonic() >= self._due_at

    def load(self) -> Checkpoint | None:
        """None if there is none. Also if it is damaged, which the zip's own CRCs tell."""
        try:
            with np.load(self._path) as stored:
                arrays = migrated_checkpoint(dict(stored))
            position, seconds = Position(*map(int, arrays.pop("position"))), float(arrays.pop("seconds"))
            epoch_loss, random = tuple(map(float, arrays.pop("epoch_loss"))), arrays.pop("random", None)
        except (OSError, ValueError, KeyError, EOFError, NotImplementedError, zipfile.BadZipFile):
            return None
        return Checkpoint(position, seconds, epoch_loss, random, arrays)

    def save(self, checkpoint: Checkpoint) -> None:
        started = time.monotonic()
        arrays: dict[str, Any] = {
            "position": checkpoint.position,
            "seconds": checkpoint.seconds,
            "epoch_loss": checkpoint.epoch_loss,
            **({} if checkpoint.random is None else {"random": checkpoint.random}),
        }
        with staged_file(self._path) as scratch:
            np.savez(scratch, allow_pickle=False, **arrays, **checkpoint.tensors)
        self._due_at = time.monotonic() + max(SECONDS, min(SECONDS, 1) * (time.monotonic() - started) / _TIME_SHARE)
