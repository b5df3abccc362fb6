"""Do two groups of documents put a word among different words?

Each document gives one point: the mean surroundings of its uses. The statistic is the squared distance between the two
groups' means, and its null is dealing the documents at random. docs/groups.md has the method in full.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from w2v_core.analysis.groups.design import Contrast
from w2v_core.training.blending import Table

Values = NDArray[np.float64]


class Statistic(NamedTuple):
    value: float
    covariance: Table  # of the difference, when the documents are dealt at random
    freedom: int


def statistic_of(points: Table, contrast: Contrast) -> Statistic:
    """Only a point's direction from the common mean counts, so that no odd document weighs more than another."""
    apart = contrast.centred(points)
    apart *= 1 / np.sqrt(np.einsum("ij,ij->i", apart, apart)).clip(1e-4)[:, None]
    difference, covariance = contrast.weights.astype(np.float32) @ apart, contrast.covariance(apart)
    counted = contrast.strata[contrast.variances > 0]
    freedom = len(counted) - int(np.count_nonzero(np.bincount(counted)))
    return Statistic(float(difference @ difference), covariance, freedom)


def p_values(statistics: Sequence[Statistic]) -> Values:
    """By turning the documents' weights at random, in place of shuffling them, which would take a million deals.

    The chance is then that of a weighted sum of chi-squares being over 0. A saddlepoint approximation holds far out in
    its tail, where matching two moments does not.
    """
    value, covariances, freedom = map(np.array, zip(*statistics, strict=True))
    variances, large = np.zeros(covariances.shape[:-1]), value > covariances.trace(axis1=1, axis2=2)
    variances[large] = np.linalg.eigvalsh(covariances[large])
    size, freedom, mean = covariances.shape[-1], freedom[:, None], (value / freedom)[:, None]
    weights = np.hstack([variances - mean, -mean])
    degrees = np.hstack([np.arange(size)[::-1] < freedom, (freedom - size).clip(0)])
    low, high = np.zeros((len(value), 1)), 0.5 / weights.max(1, keepdims=True).clip(1e-9)
    for _ in range(36):  # halving, to where the tilted mean is 0
        tilt = (low + high) / 2
        above = (degrees * weights / (1 - 2 * tilt * weights)).sum(1, keepdims=True) > 0
        low, high = np.where(above, low, tilt), np.where(above, tilt, high)
    scales = 1 - 2 * tilt * weights
    root = np.sqrt((degrees * np.log(scales)).sum(1).clip(1e-12))
    spread = np.sqrt((2 * degrees * (tilt * weights / scales) ** 2).sum(1)).clip(1e-300)
    # Under its mean, a statistic is plainly no finding.
    return np.where(large & (root > 0.05), ndtr(-root - np.log(spread / root) / root), 1)


def effect_of(points: Table, contrast: Contrast, floor: float) -> float:
    """One less the cosine between the groups' means, without the noise that would make few documents look unlike.

    The `floor` is added to each product. It keeps a word with no surroundings of its own from seeming to turn about.
    """
    weights = contrast.averaging
    means, squares = weights @ points, weights**2
    lengths = ((means**2).sum(1) - squares @ np.einsum("ij,ij->i", points, points)) / (1 - squares.sum(1))
    return float(np.clip(1 - (means[0] @ means[1] + floor) / np.sqrt((lengths.clip(0) + floor).prod()), 0, 2))


def q_values(p: Values) -> Values:
    """Benjamini and Hochberg's. SciPy has them in a module that takes a second to load."""
    order, q = p.argsort(), np.empty_like(p)
    q[order] = np.minimum.accumulate((p[order] * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return q.clip(0, 1)
