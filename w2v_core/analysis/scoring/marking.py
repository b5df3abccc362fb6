"""From a model's answers to its score, with the noise that comes from the choice of items.

Each score is also taken under many random weightings of the items: the Bayesian bootstrap. The weightings are the same
for every model that sits a test, so the gap between two models has its own, smaller, noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Answers = NDArray[np.floating]  # a number for each item

FEWEST_ITEMS = 20  # for a score to have an interval
FALSE_ALARMS = 0.05
_FOR_A_GAP = 0.02  # stricter: a seed also moves many items together, which reweighting them can't show
_DRAWS = 400


class Score(NamedTuple):
    value: float
    items: int
    draws: list[float]  # under each weighting; none if the items are too few

    @property
    def margin(self) -> float | None:
        """Half the width of its 95% interval."""
        return _margin(self.draws, FALSE_ALARMS) if self.draws else None


class Gap(NamedTuple):
    size: float
    margin: float | None

    @property
    def beyond_noise(self) -> bool:
        return self.margin is not None and abs(self.size) > self.margin


@dataclass(frozen=True, eq=False)
class Marking:
    """The score is the answers' rank correlation with the `truth`; without that, their mean."""

    units: NDArray[np.intp]  # (1 or 2, items): what each rests on. Analogies with a pair in common are not independent.
    truth: NDArray[np.float64] | None = None

    def __len__(self) -> int:
        return int(self.units.shape[1])

    def score(self, answers: Answers, among: NDArray[np.bool_] | None = None) -> Score:
        among = np.ones(len(self), np.bool_) if among is None else among
        weights, answers = self._weights[:, among], np.nan_to_num(answers[among])
        if self.truth is None:
            scores = weights @ answers.astype(np.float64) / weights.sum(1)
        else:
            scores = _correlations(_ranks(answers), _ranks(self.truth[among]), weights / weights.sum(1, keepdims=True))
        enough = len(np.unique(self.units[-1, among])) >= FEWEST_ITEMS
        return Score(float(scores[0]), len(answers), scores[1:].round(5).tolist() if enough else [])

    def half(self) -> NDArray[np.bool_]:
        """A fixed, random half of the items. Those that ask for the same thing stay together."""
        distinct, asked = np.unique(self.units[-1], return_inverse=True)
        chosen: NDArray[np.bool_] = np.random.default_rng(1).permutation(len(distinct))[asked] % 2 == 0
        return chosen

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        """(1 + draws, items). The first row is even. Tests that differ in size draw their own."""
        count = int(self.units.max(initial=0)) + 1
        of_units = np.random.default_rng([count, len(self)]).exponential(size=(1 + _DRAWS, count))
        of_units[0] = 1
        return np.asarray(np.prod([of_units[:, side] for side in self.units], axis=0))


def mean_of(scores: Sequence[Score]) -> Score:
    draws = np.mean([one.draws for one in scores], 0).round(5).tolist() if all(one.draws for one in scores) else []
    return Score(float(np.mean([one.value for one in scores])), sum(one.items for one in scores), draws)


def gap(first: Score, second: Score, comparisons: int = 1) -> Gap:
    """Of two scores on the same items. The margin grows with the number of `comparisons` that are made together."""
    both = first.draws and second.draws
    return Gap(
        first.value - second.value,
        _margin(np.subtract(first.draws, second.draws), _FOR_A_GAP / comparisons) if both else None,
    )


def behind_the_best(scores: Sequence[Score], tests: int = 1) -> list[Gap]:
    """The best is picked afterwards, so every pair counts as a comparison, on each of so many `tests`."""
    best, pairs = max(scores, key=lambda one: one.value), max(1, len(scores) * (len(scores) - 1) // 2)
    return [gap(best, one, pairs * tests) for one in scores]


def _margin(draws: Sequence[float] | NDArray[np.floating], false_alarms: float) -> float:
    return NormalDist().inv_cdf(1 - false_alarms / 2) * float(np.std(draws))


def _correlations(x: Answers, y: Answers, shares: NDArray[np.float64]) -> NDArray[np.float64]:
    if not (np.ptp(x) and np.ptp(y)):
        return np.zeros(len(shares))
    mean_x, mean_y, xx, yy, xy = (shares @ values for values in (x, y, x * x, y * y, x * y))
    return np.asarray((xy - mean_x * mean_y) / np.sqrt((xx - mean_x**2) * (yy - mean_y**2)))


def _ranks(values: Answers) -> NDArray[np.float64]:
    """Ties share their mean rank. SciPy's version would add a second of importing to every run."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[np.float64] = (counts.cumsum() - (counts - 1) / 2)[which]
    return ranks
