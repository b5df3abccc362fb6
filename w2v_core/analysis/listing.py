"""Which of a model's words a list of neighbours may hold.

A rare word's vector is mostly luck, and there are so many that some land close to anything. So a trained model's lists
have a *floor*: a least count. docs/neighbours.md has the experiment behind these numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.formatting import times
from w2v_core.vectors.model import Model

# From so many tokens on, this floor.
_FLOORS = ((0, 5), (100_000, 10), (400_000, 15), (1_200_000, 20), (3_000_000, 30), (7_000_000, 50), (40_000_000, 100))
_SURE_NAME = 0.75  # of its uses have a capital. Queen and Captain stay under that.
_FEWEST_LISTED = 500  # words; and ten for each one that is asked for


@dataclass(frozen=True)
class Listing:
    min_count: int | None = None  # None is automatic
    hide_names: bool = False

    def floor(self, model: Model, asked: Sequence[int], k: int) -> int:
        """For `k` neighbours of the words in the rows `asked`. 1 where it would hide nothing."""
        if (counts := model.counts) is None:
            return 1
        if self.min_count is not None and self.min_count > counts[0]:
            raise UserError(
                f'No word of "{model.name}" occurs {times(self.min_count)}. Choose a `min_count` up to {counts[0]:,}.'
            )
        floor = self.min_count or min(_automatic(model, counts, asked), self._that_leaves_enough(model, counts, k))
        return floor if floor > counts[-1] else 1

    def hide(self, model: Model, scores: NDArray[np.float32], floor: int) -> NDArray[np.float32]:
        """Gives the words that are not listed minus infinity, in place. The `scores` may be of the first words only."""
        if model.counts is not None and floor > 1:
            scores[model.counts[: len(scores)] < floor] = -np.inf
        if self.hide_names:
            scores[_sure_names(model)[: len(scores)]] = -np.inf
        return scores

    def listed(self, model: Model, count: int, floor: int = 1) -> NDArray[np.bool_]:
        """For each of so many of the first words, whether a list with this floor may hold it."""
        return np.isfinite(self.hide(model, np.zeros(count, np.float32), floor))

    def asked_for(self, model: Model) -> NDArray[np.bool_]:
        """For each word, whether it is listed where there is no automatic floor, as on a map."""
        floor = self.floor(model, [], 1) if self.min_count else 1
        return self.listed(model, len(model), floor)

    def _that_leaves_enough(self, model: Model, counts: NDArray[np.int64], k: int) -> int:
        kept = counts[~_sure_names(model)] if self.hide_names else counts
        return int(kept[: max(_FEWEST_LISTED, 10 * k)].min(initial=counts[0]))


def _automatic(model: Model, counts: NDArray[np.int64], asked: Sequence[int]) -> int:
    """A name lowers it to a fifth of its own count: Frodo's friends are rarer than he is.

    An ordinary word does better among common ones. It lowers it to half its count, and to no less than half the usual.
    """
    total = counts.sum()
    usual = max(floor for tokens, floor in _FLOORS if total >= tokens)
    least = usual // 2 if model.names.any() else 1  # else any word may be a name
    own = (counts[row] // 5 if model.names[row] else max(counts[row] // 2, least) for row in asked)
    return int(min([usual, *own]))


def _sure_names(model: Model) -> NDArray[np.bool_]:
    return model.names if model.capitals is None else model.names & (model.capitals >= _SURE_NAME)
