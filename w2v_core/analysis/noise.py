"""How far neighbour lists differ by chance alone, and whether a difference goes beyond that."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.vectors.model import Model

_DEVIATIONS = 3  # thousands of words are judged at once: at two, a screenful would pass by luck


@dataclass(frozen=True)
class Chance:
    """Models that show how far two others would differ for no reason."""

    repeats: tuple[Sequence[Model], Sequence[Model]] = ((), ())  # of each of the two, under other seeds
    shuffled: Sequence[Model] = ()  # two halves of their documents, dealt at random; in the first model's rows

    @property
    def name(self) -> str:
        return "two random halves" if self.shuffled else "two seeds"


@dataclass(frozen=True)
class Noise:
    """For each word: the overlap between models that differ only by chance."""

    expected: NDArray[np.float64]
    floor: NDArray[np.float64]  # an overlap under this is not put down to chance

    @classmethod
    def of(cls, overlaps: NDArray[np.float64], k: int) -> "Noise":
        """From `overlaps` (pairs of models, words).

        A few pairs can agree by luck, so the spread is at least that of `k` neighbours that each stay or go on
        their own, and at least half a neighbour.
        """
        mean = overlaps.mean(0)
        spread = np.maximum(overlaps.std(0), np.sqrt(mean * (1 - mean) / k)).clip(0.5 / k)
        return cls(mean, mean - _DEVIATIONS * spread * np.sqrt(1 + 1 / len(overlaps)))  # the mean is uncertain too

    @classmethod
    def worst(cls, noises: list["Noise"]) -> "Noise | None":
        """Two models can't be expected to agree better than the less steady one agrees with itself."""
        if not noises:
            return None
        return cls(np.min([one.expected for one in noises], 0), np.min([one.floor for one in noises], 0))
