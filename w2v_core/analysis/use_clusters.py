"""Clusters of unit vectors, and how many there are.

Too many are made, and the two that are most alike are merged again and again. That finds a small cluster beside a large
one, where k-means would cut the large one in two.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from w2v_core.training.blending import Table

Labels = NDArray[np.intp]

MOST_CLUSTERS = 8
FEWEST_MEMBERS = 8
_MOST_UNASKED = 5
_FIRST_CLUSTERS = 12
_TRIES = 4
_STEPS = 12
_SMALLEST_SHARE = 0.04
_PULL = 0.025  # of a cluster on a point, in cosine, for each factor e of its size
_ALIKE = 0.33  # the cosine from which two clusters are one. docs/words.md has how it was set.


def clustered(points: Table, count: int | None = None) -> Labels:
    """Into `count` clusters, if the points allow so many; by default, into as many as are clearly unlike."""
    best: dict[int, tuple[float, Labels]] = {}
    for labels in (labels for seed in range(_TRIES) for labels in _mergings(points, seed)):
        tightness, found = float(np.linalg.norm(sums_by(points, labels), axis=1).sum()), int(labels.max()) + 1
        if found not in best or tightness > best[found][0]:
            best[found] = tightness, labels
    if count is not None:
        return best[min(best, key=lambda found: (abs(found - count), found))][1]
    return best[max(found for found in best if found <= _MOST_UNASKED and _all_distinct(points, best[found][1]))][1]


def sums_by(points: Table, labels: Labels) -> Table:
    return np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ points


def _mergings(points: Table, seed: int) -> Iterator[Labels]:
    count = int(np.clip(len(points) // FEWEST_MEMBERS, min(len(points), MOST_CLUSTERS), _FIRST_CLUSTERS))
    labels = (points @ points[np.random.default_rng(seed).choice(len(points), count, replace=False)].T).argmax(1)
    while (labels := _settled(points, labels)).max():
        yield labels
        likeness = _likeness(points, labels)
        first, second = np.unravel_index(likeness.argmax(), likeness.shape)
        labels = np.where(labels == first, second, labels)
    yield labels


def _settled(points: Table, labels: Labels) -> Labels:
    """Spherical k-means. A point is left out of its own cluster's centre, or a small cluster would keep anything.

    A doubtful point goes to the larger cluster, or it would blur a rare sense, such as a river's bank.
    """
    labels = np.unique(labels, return_inverse=True)[1]
    for _ in range(_STEPS):
        sums, own = sums_by(points, labels), labels[:, None] == np.arange(labels.max() + 1)
        products = points @ sums.T
        lengths = np.sqrt(((sums * sums).sum(1) - own * (2 * products - 1)).clip(1e-6))
        moved = ((products - own) / lengths + _PULL * np.log(np.bincount(labels))).argmax(1)
        if (moved == labels).all() or not np.bincount(moved, minlength=len(sums)).all():
            break
        labels = moved
    return labels


def _likeness(points: Table, labels: Labels) -> NDArray[np.float64]:
    """The cosines between the clusters' true centres, at their likely highest: small clusters look unlike by luck."""
    sums, sizes = sums_by(points, labels), np.bincount(labels)
    products = sums @ sums.T
    # Without each point's product with itself, which is only its noise.
    lengths = np.sqrt(((products.diagonal() - sizes) * sizes / np.maximum(sizes - 1, 1)).clip(1e-6))
    cosines = (products / np.outer(lengths, lengths)).clip(-1, 1) + np.minimum(sizes, sizes[:, None]) ** -0.5
    np.fill_diagonal(cosines, -np.inf)
    return np.asarray(cosines)


def _all_distinct(points: Table, labels: Labels) -> bool:
    large = np.bincount(labels).min() >= max(FEWEST_MEMBERS, _SMALLEST_SHARE * len(points))
    return bool(not labels.max() or (large and _likeness(points, labels).max() < _ALIKE))
