"""The words nearest to a word or a direction, by cosine."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.listing import Listing
from w2v_core.results import Result
from w2v_core.vectors.model import Model

Cosines = NDArray[np.float32]

_BLOCK = 512  # columns


class Guess(StrEnum):
    """What stands in for the vector of something that a model lacks."""

    SPELLING = "spelling"
    USES = "uses"
    WORDS = "words"


@dataclass(frozen=True, eq=False)
class Query:
    """What neighbours are wanted of."""

    text: str  # as the model has it, or would
    vector: NDArray[np.float32]
    rows: list[int]  # of its own words, which are not listed
    guess: Guess | None = None
    basis: str = ""  # of a guess, in a sentence

    @classmethod
    def of(cls, model: Model, word: str) -> "Query":
        return cls(word, model[word], [model.rows[word]])


class Neighbour(Result):
    word: str
    similarity: float
    count: int | None = None  # in the text of a trained model
    guess: Guess | None = None  # if what was asked for is not in the model


class Neighbours(list[Neighbour]):
    def __init__(self, rows: Iterable[Neighbour] = (), min_count: int = 1) -> None:
        super().__init__(rows)
        self.min_count = min_count  # the floor; 1 if no word was too rare to list


def nearest(model: Model, asked: Query | str, k: int = 10, listing: Listing | None = None) -> Neighbours:
    query, listing = Query.of(model, asked) if isinstance(asked, str) else asked, listing or Listing()
    floor = listing.floor(model, query.rows, k)
    cosines = listing.hide(model, cosines_to(model, query.vector, query.rows), floor)
    return Neighbours((neighbour(model, row, cosines[row], query.guess) for row in best_rows(model, cosines, k)), floor)


def neighbour(model: Model, row: int, cosine: float, guess: Guess | None = None) -> Neighbour:
    return Neighbour(word=model.words[row], similarity=float(cosine), count=model.count(row), guess=guess)


def cosines_to(model: Model, vector: NDArray[np.float32], without: Iterable[int] = ()) -> Cosines:
    """One pass over the matrix, and no copy of it. The rows left out get minus infinity."""
    with np.errstate(all="ignore"):
        cosines: Cosines = model.vectors @ (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
        cosines /= model.norms
    cosines[list(without)] = -np.inf
    return cosines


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
