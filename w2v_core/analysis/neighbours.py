"""The words nearest to a word or a direction, by cosine."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from w2v_core.results import Result
from w2v_core.vectors.model import Model

Cosines = NDArray[np.float32]

_BLOCK = 512  # columns


class Neighbour(Result):
    word: str
    similarity: float


def nearest(model: Model, word: str, k: int = 10) -> list[Neighbour]:
    return best_words(model, cosines_to(model, model[word], without=[model.rows[word]]), k)


def cosines_to(model: Model, vector: NDArray[np.float32], without: Iterable[int] = ()) -> Cosines:
    """One pass over the matrix, and no copy of it. The rows left out get minus infinity."""
    with np.errstate(all="ignore"):
        cosines: Cosines = model.vectors @ (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
        cosines /= model.norms
    cosines[list(without)] = -np.inf
    return cosines


def best_words(model: Model, cosines: Cosines, k: int) -> list[Neighbour]:
    return [Neighbour(word=model.words[at], similarity=float(cosines[at])) for at in best_rows(model, cosines, k)]


def best_rows(model: Model, cosines: Cosines, k: int) -> list[int]:
    """Damage can put a row first or make its cosine NaN, so those rows are checked."""
    rows = highest(cosines, k)
    model.unit_vectors([int(cosines.argmax()), *rows])
    return rows


def highest(cosines: Cosines, k: int) -> list[int]:
    """The places of the `k` highest, in order; of equals, the earlier first."""
    peaks = np.maximum.reduceat(cosines, np.arange(0, len(cosines), _BLOCK)) if len(cosines) else cosines
    # k blocks reach the k-th highest peak, so nothing under it is wanted. That spares sorting millions.
    floor = np.sort(peaks)[-k] if k <= len(peaks) else -np.inf
    contenders = np.flatnonzero((cosines >= floor) if floor > -np.inf else (cosines > floor))
    places: list[int] = contenders[np.argsort(-cosines[contenders], kind="stable")[:k]].tolist()
    return places


def rank_of(cosines: Cosines, at: int) -> int | None:
    """1 for the highest, counted as `highest` orders them; None for a place that was left out."""
    if cosines[at] == -np.inf:
        return None
    return 1 + int(np.count_nonzero(cosines[:at] >= cosines[at]) + np.count_nonzero(cosines[at:] > cosines[at]))
