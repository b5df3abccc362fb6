"""Small copies of a run's most frequent vectors as they change, densest at the start."""

import math
import time
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.training.stages import Stages
from w2v_core.vectors.model import lengths
from w2v_core.workspace import logs

BUDGET = 32_000_000  # bytes for a run
MOST_FRAMES = 32
MOST_WORDS = 5000
_TIME_SHARE = 0.04
_FREE_SECONDS = 0.05
_TYPE = np.dtype("<f2")


def words_kept(words: int, dim: int) -> int:
    return min(words, MOST_WORDS, BUDGET // (MOST_FRAMES * dim * _TYPE.itemsize))


@dataclass(frozen=True, eq=False)
class Snapshots:
    epochs: list[float]
    vectors: NDArray[np.float16]  # (frames, words, dim), of length 1

    @classmethod
    def read(cls, folder: Path, words: int, dim: int) -> "Snapshots":
        path, frame = folder / "snapshots.f16", (words_kept(words, dim), dim)
        whole = path.stat().st_size // (math.prod(frame) * _TYPE.itemsize) if path.exists() else 0
        epochs = logs.read(folder / "snapshots.jsonl", float)[:whole]
        shape = (len(epochs), *frame)
        return cls(epochs, np.memmap(path, _TYPE, "r", shape=shape) if epochs else np.empty(shape, _TYPE))

    def until(self, epoch: float) -> "Snapshots":
        count = bisect_right(self.epochs, epoch)
        return Snapshots(self.epochs[:count], self.vectors[:count])


class Recorder:
    def __init__(
        self, folder: Path, vectors: Callable[[int], NDArray[np.float32]], words: int, settings: Settings
    ) -> None:
        """`vectors` gives so many of the first rows as they stand. The end of each stage has a frame of its own."""
        count, frames = words_kept(words, settings.dim), MOST_FRAMES - len(Stages(settings).all)
        self._folder, self._vectors, self._count = folder, vectors, count
        self._due = [settings.epochs * (frame / frames) ** 3 for frame in range(frames)]
        logs.drop_half_line(folder / "snapshots.jsonl")
        taken = logs.read(folder / "snapshots.jsonl", float)  # by an earlier attempt
        with (folder / "snapshots.f16").open("ab") as file:
            file.truncate(len(taken) * vectors(count).size * _TYPE.itemsize)
        self._due = self._due[len(taken) :]
        self._spent, self._epoch = 0.0, taken[-1] if taken else -1.0

    def see(self, progress: Progress) -> None:
        expected = progress.seconds / progress.share if progress.share else 0
        due = self._due and progress.epoch >= self._due[0] and progress.epoch > self._epoch
        if progress.ends_stage or (due and self._spent <= max(_FREE_SECONDS, _TIME_SHARE * expected)):
            self._due = [epoch for epoch in self._due if epoch > progress.epoch]
            self.take(progress)

    def take(self, progress: Progress) -> None:
        if progress.epoch <= self._epoch:
            return
        started, vectors = time.perf_counter(), self._vectors(self._count)
        with (self._folder / "snapshots.f16").open("ab") as file, np.errstate(all="ignore"):  # a run may diverge
            file.write((vectors / lengths(vectors)[:, None]).astype(_TYPE).tobytes())
        logs.append(self._folder / "snapshots.jsonl", progress.epoch)
        self._spent, self._epoch = self._spent + time.perf_counter() - started, progress.epoch
