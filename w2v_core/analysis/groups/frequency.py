"""How often groups have a word. Its uses come in bursts, so the documents are counted as the trials, not the tokens."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaincinv, ndtr

from w2v_core.analysis.concordance import Numbers
from w2v_core.analysis.groups.design import Design


class Keyness(NamedTuple):
    ratio: float  # of its rate in the second group to that in the first
    p: float


class FrequencyTest:
    def __init__(self, design: Design) -> None:
        self._strata, self._sides = design.strata, design.sides
        self._lengths = np.diff(design.corpus.offsets) * (design.sides >= 0).astype(np.float64)
        if design.leaders is not None:
            self._lengths = np.bincount(design.leaders, self._lengths, len(self._lengths)).astype(np.float64)
        self._tokens = np.bincount(self._strata, self._lengths).clip(1)
        self._shares = np.bincount(self._strata, self._lengths * (self._sides == 1)) / self._tokens
        shares = self._shares[self._strata]
        # Each document's part in the variance: as it was dealt, and on average. The larger sum is taken, because either
        # alone is too small for a rare word in a small group.
        self._parts = np.stack([(self._sides - shares) ** 2, shares * (1 - shares)])
        self._of_none = np.stack([np.bincount(self._strata, one * self._lengths**2) for one in self._parts])

    def of(self, documents: Numbers, counts: Numbers) -> Keyness:
        """A score test of the word's `counts` in the documents, or their families, that have it."""
        strata = self._strata[documents]
        totals = np.bincount(strata, counts, len(self._tokens))
        rates, seen, expected = totals / self._tokens, counts @ self._sides[documents], totals @ self._shares
        usual = rates[strata] * self._lengths[documents]
        variance = (self._of_none @ rates**2 + self._parts.take(documents, 1) @ (counts * (counts - 2 * usual))).max()
        share = expected / totals.sum()
        ratio = (seen + share) / (totals.sum() - seen + 1 - share) * (1 - share) / share
        return Keyness(float(ratio), float(2 * ndtr(-abs(seen - expected) / max(variance, 1e-9) ** 0.5)))


def rate_interval(counts: NDArray[np.float64], lengths: Numbers, burst: float) -> tuple[float, float]:
    """95%, for the rate of a word with these `counts` in all of a group's documents.

    It is Poisson's exact interval, with the uses taken in bursts: as large as these documents show. With few uses they
    show little, so `burst`, the word's size of burst in the whole text, counts as much as three of them.
    """
    count, tokens, having = counts.sum(), lengths.sum(), np.count_nonzero(counts)
    own = burst_of(counts, lengths) if having < len(counts) or having > 1 else counts.sum()
    size = max(1, (having * own + 3 * burst) / (having + 3))
    low, high = (gammaincinv(count / size + more, tail) * size / tokens for more, tail in ((0, 0.025), (1, 0.975)))
    return float(low) if count else 0.0, float(min(high, 1))


def burst_of(counts: NDArray[np.float64], lengths: Numbers) -> float:
    """The variance of the total count between documents, over the 1 that Poisson would give."""
    squares = ((counts - counts.sum() / lengths.sum() * lengths) ** 2).sum()
    return float(squares * len(counts) / max(len(counts) - 1, 1) / max(counts.sum(), 1))
