"""How far neighbour lists differ by chance alone, and whether a difference goes beyond that."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_DEVIATIONS = 2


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
        return cls(mean, mean - _DEVIATIONS * spread)

    @classmethod
    def worst(cls, noises: list["Noise"]) -> "Noise | None":
        """Two models can't be expected to agree better than the less steady one agrees with itself."""
        if not noises:
            return None
        return cls(np.min([one.expected for one in noises], 0), np.min([one.floor for one in noises], 0))
