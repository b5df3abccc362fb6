"""The words nearest to a word, by cosine."""

from typing import NamedTuple

import numpy as np

from w2v_core.vectors.model import Model


class Neighbour(NamedTuple):
    word: str
    similarity: float


def nearest(model: Model, word: str, k: int = 10) -> list[Neighbour]:
    row = model.rows[word]
    cosines = model.vectors @ model.unit_vectors([row])[0] / model.norms
    cosines[row] = -np.inf
    k = min(k, len(cosines) - 1)
    best = np.argpartition(-cosines, k)[:k]
    return [Neighbour(model.words[at], float(cosines[at])) for at in best[np.lexsort((best, -cosines[best]))]]


def shared_words(first: list[Neighbour], second: list[Neighbour]) -> set[str]:
    """The words on both lists, in lower case: GoogleNews's `Paris` is the plots' `paris`."""
    return {one.word.lower() for one in first} & {one.word.lower() for one in second}
