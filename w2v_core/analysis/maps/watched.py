"""A small map of a few words and their neighbours, quick enough to follow a run."""

import zlib
from collections.abc import Sequence

import numpy as np

from w2v_core.vectors.model import Model

Place = tuple[float, float, int]  # from -1 to 1, and the number of the word's group

_STEPS = 40


def places_of(model: Model, groups: Sequence[Sequence[str]]) -> dict[str, Place]:
    """By multidimensional scaling. A word always sets out from the same spot, so it moves only as its vector does."""
    group_of = {words[0]: at for at, words in enumerate(groups)}  # the watched words come first
    for at, words in enumerate(groups):
        group_of |= {word: at for word in words if word not in group_of}
    if len(group_of) < 3:
        return {}
    unit = np.nan_to_num(model.unit_vectors([model.rows[word] for word in group_of])).astype(np.float64)
    wanted = (1 - unit @ unit.T).clip(0)
    wanted /= wanted.max() or 1
    turns = np.array(
        [[at / len(groups), zlib.crc32(word.encode(errors="replace")) / 2**32] for word, at in group_of.items()]
    )
    points = np.exp(2j * np.pi * turns) @ [0.4, 0.1]  # the plane, as complex numbers
    for _ in range(_STEPS):  # SMACOF
        apart = points[:, None] - points
        points = (apart * wanted / np.abs(apart).clip(1e-12)).mean(1)
    points /= np.abs(points).max() or 1
    return {
        word: (round(point.real, 3), round(point.imag, 3), at)
        for (word, at), point in zip(group_of.items(), points.tolist(), strict=True)
    }
