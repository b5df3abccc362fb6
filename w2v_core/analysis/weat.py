"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan (2017), on one model."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

SIGNIFICANT = 0.05
_PERMUTATIONS = 20_000  # all 12,870 of two lists of eight; for longer lists, this many at random
_RESAMPLINGS = 4000


@dataclass(frozen=True)
class Weat:
    effect_size: float
    interval: tuple[float, float] | None  # None if no dealing of so few target words could be significant
    p_value: float  # two-sided
    exact: bool  # every split of the target words was tried
    leanings: NDArray[np.float64]  # each target word's, towards the first attribute


def check_lists(lists: Sequence[Sequence[str]], lacking: str) -> None:
    """Two of targets, then two of attributes."""
    for first, second in (lists[:2], lists[2:]):
        if both := {word.lower() for word in first} & {word.lower() for word in second}:
            raise UserError(f'"{min(both)}" is on both of two lists that are set against each other. Take it off one.')
    if min(map(len, lists[:2])) < 2 or min(map(len, lists[2:])) < 1:
        raise UserError(
            f"{lacking} The test needs two from each target list and one from each attribute list. "
            "In lists of your own, put commas between the words."
        )


def weat(model: Model, lists: Sequence[Sequence[str]]) -> Weat:
    """With the sample standard deviation."""
    from scipy.stats import permutation_test

    check_lists(lists, f'"{model.name}" has too few of these words.')
    x, y, a, b = (model.units_of(words).astype(np.float64) for words in lists)
    targets = np.vstack([x, y])
    if (leanings := targets @ (a.mean(0) - b.mean(0))).std() < 1e-9:
        raise UserError("Every target word has the same leaning, so there is nothing to test. Check the lists.")
    test = permutation_test(
        np.split(leanings, [len(x)]),
        lambda first, second, axis: first.mean(axis) - second.mean(axis),
        n_resamples=_PERMUTATIONS,
        rng=0,
    )
    splits = comb(len(targets), len(x))
    interval = _interval(leanings, len(x)) if 2 / splits < SIGNIFICANT else None
    effect_size = float(_effect_sizes(leanings, len(x)))
    return Weat(effect_size, interval, float(test.pvalue), splits <= _PERMUTATIONS, leanings)


def _effect_sizes(leanings: NDArray[np.float64], first: int) -> NDArray[np.float64]:
    gaps = leanings[..., :first].mean(-1) - leanings[..., first:].mean(-1)
    return np.asarray(gaps / leanings.std(-1, ddof=1).clip(1e-12))


def _interval(leanings: NDArray[np.float64], first: int) -> tuple[float, float]:
    """95%, by drawing both target lists afresh from their own words.

    The luck of the text and of the seed is in each word's vector, so it is in how the words differ too.
    """
    random = np.random.default_rng(0)
    drawn = [random.choice(own, (_RESAMPLINGS, len(own))) for own in np.split(leanings, [first])]
    low, high = np.quantile(_effect_sizes(np.hstack(drawn), first), [0.025, 0.975])
    return float(low), float(high)
