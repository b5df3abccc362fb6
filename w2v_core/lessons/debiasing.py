"""Removing a direction from every vector, and how much of it the neighbours still tell.

The removal is the "neutralise" step of Bolukbasi et al. (2016). Asking the neighbours is Gonen and Goldberg's (2019).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.association import axis_of
from w2v_core.analysis.listing import Listing
from w2v_core.errors import UserError
from w2v_core.training.blending import unit
from w2v_core.vectors.model import Model

VOTERS = 20
_SEARCHED = 8000  # of the most frequent words
_TESTED_SHARE = 0.05  # at each end
_FEWEST_WORDS = 200


@dataclass(frozen=True)
class Removal:
    words: list[str]  # those that were asked about, from one end to the other
    before: list[float]  # each one's cosine with the direction, less the middling word's
    after: list[float]
    of_neighbours: list[float]  # the mean `before` of the words that are nearest to it after
    tested: int  # words: as many from each end
    recovered: float  # the share of those whose end their neighbours tell
    kept: float  # the share of their neighbours that they had before too

    @property
    def shows(self) -> bool:
        """Whether that is clearly more than a coin gets. Words share their neighbours, so the margin is wide."""
        return bool(self.recovered > 0.5 + 2 / self.tested**0.5)


def removal(model: Model, pairs: Sequence[tuple[str, str]], words: Sequence[str]) -> Removal:
    count, listing = min(_SEARCHED, len(model)), Listing(hide_names=True)
    listed = np.flatnonzero(listing.listed(model, count, listing.floor(model, [], VOTERS))).tolist()
    ends = {word for pair in pairs for word in pair}
    common = [word for row in listed if (word := model.words[row]).lower() not in model.stop_words and word not in ends]
    if len(common) < _FEWEST_WORDS:
        raise UserError(f'"{model.name}" has too few frequent words for this. Choose a larger model.')
    everyone = list(dict.fromkeys([*common, *words]))
    vectors, direction = model.units_of(everyone), axis_of(model, pairs).astype(np.float32)
    without = unit(vectors - np.outer(vectors @ direction, direction))
    before = vectors @ direction - np.median(vectors[: len(common)] @ direction)

    each, order = int(_TESTED_SHARE * len(common)), np.argsort(before[: len(common)])
    tested = np.concatenate([order[:each], order[-each:]])
    asked = np.array(sorted(map(everyone.index, words), key=before.__getitem__), np.intp)
    voters, theirs = (_nearest(without, rows, len(common)) for rows in (tested, asked))
    earlier = _nearest(vectors, tested, len(common))
    return Removal(
        words=[everyone[at] for at in asked],
        before=before[asked].tolist(),
        after=(without[asked] @ direction).tolist(),
        of_neighbours=before[theirs].mean(1).tolist(),
        tested=len(tested),
        recovered=float(np.mean((before[voters].mean(1) > 0) == (before[tested] > 0))),
        kept=float(np.mean([np.isin(now, then).mean() for now, then in zip(voters, earlier, strict=True)])),
    )


def _nearest(vectors: NDArray[np.float32], rows: NDArray[np.intp], among: int) -> NDArray[np.intp]:
    """For each of the `rows`, among so many of the first, and never itself. In no order."""
    cosines = np.where(rows[:, None] == np.arange(among), -np.inf, vectors[rows] @ vectors[:among].T)
    return np.argpartition(-cosines, VOTERS, axis=1)[:, :VOTERS]
