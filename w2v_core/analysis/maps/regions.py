"""The regions of a large map, and the words that name them.

The map is cut into small cells. Cells that touch are then merged, those with the most alike vectors first. So a region
is in one piece, its borders follow meaning, and each fine region lies inside one coarse one.
"""

import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.maps.tsne import Points
from w2v_core.training.blending import Table, unit

_LEVELS = ((28, 40), (90, 30), (280, 30))  # so many regions, if there are so many points for each
_FEWEST = (8, 6)  # likewise
_CELLS = 800
_TOUCHING = 6
_NAMING_WORDS = 3
_CANDIDATES = 40
_STEM = 4  # letters
_VARIETY = 0.2
_CLEAR = 0.27  # the mean cosine of the words of a name. Under it they read like "target, doggedly, gynoid".
_SHIFTS = 4


class Region(NamedTuple):
    level: int  # 0 is the coarsest
    anchor: int  # the point on which its name goes
    words: list[str]  # that name it
    clear: bool  # those are alike, so that they say what it is about

    @property
    def name(self) -> str:
        return ", ".join(self.words)


class Regions(NamedTuple):
    all: list[Region]  # the coarsest first, and then the largest
    of_point: NDArray[np.int16]  # (levels, points), which index those


Name = tuple[list[str], bool]  # the words, and whether they are clear
Namer = Callable[[NDArray[np.intp], Table], Name]  # from a region's points and its direction


def regions_of(points: Points, vectors: Table, name: Namer) -> Regions:
    """The `vectors` are centred."""
    found, of_point = list[Region](), []
    for level, labels in enumerate(_nested(points, vectors)):
        of_point.append(np.zeros(len(points), np.int16))
        for members in sorted((np.flatnonzero(labels == one) for one in np.unique(labels)), key=len, reverse=True):
            of_point[-1][members] = len(found)
            leading = {region.words[0] for region in found if region.level == level}
            words, clear = name(members, unit(vectors[members].mean(0)))
            anchor = int(members[_heart(points[members])])
            found.append(Region(level, anchor, sorted(words, key=leading.__contains__), clear))
    return Regions(found, np.stack(of_point))


def _heart(points: Points) -> int:
    """The point where they are thickest, near their middle. The middle itself may be empty."""
    middle, width = np.median(points, 0), points.var(0).sum() / 3 or 1
    for _ in range(_SHIFTS):
        middle = np.average(points, 0, np.exp(-((points - middle) ** 2).sum(1) / width) + 1e-12)
    return int(np.linalg.norm(points - middle, axis=1).argmin())


def naming_words(words: list[str], vectors: Table, rows: NDArray[np.intp], scores: NDArray[np.floating]) -> Name:
    """The best of these rows, each unlike those before it: not *kill, kills, killed*."""
    best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    rows, scores, chosen = rows[best], scores[best], list[int]()
    stems = np.array([words[row].lower()[:_STEM] for row in rows], object)
    left, likeness = np.ones(len(rows), np.bool_), np.zeros(len(rows))
    while left.any() and len(chosen) < _NAMING_WORDS:
        at = int(np.where(left, scores - _VARIETY * likeness, -np.inf).argmax())
        chosen.append(rows[at])
        left &= stems != stems[at]
        likeness = np.maximum(likeness, vectors[rows] @ vectors[rows[at]])
    pairs = (vectors[chosen] @ vectors[chosen].T)[np.triu_indices(len(chosen), 1)]
    return [words[row] for row in chosen], bool(pairs.sum() >= _CLEAR * len(pairs))


def _nested(points: Points, vectors: Table) -> Iterable[NDArray[np.intp]]:
    from scipy.sparse import csr_array
    from sklearn.cluster import AgglomerativeClustering, KMeans
    from sklearn.neighbors import kneighbors_graph
    from threadpoolctl import threadpool_limits

    size = len(points)
    # Both libraries warn of what they then put right: points on one spot, and islands that touch nothing.
    with threadpool_limits(1, "openmp"), warnings.catch_warnings(action="ignore"):
        cut = KMeans(min(_CELLS, max(2, size // 2)), init="random", max_iter=4, n_init=1, random_state=0).fit(points)
        used, cells = np.unique(cut.labels_, return_inverse=True)
        if len(used) < 2:
            return [cells]
        means = unit(csr_array((np.ones(size, np.float32), (cells, np.arange(size)))) @ vectors)
        touching = kneighbors_graph(cut.cluster_centers_[used], min(_TOUCHING, len(used) - 1))
        fewest, *counts = (max(1, min(count, size // each, len(used))) for count, each in (_FEWEST, *_LEVELS))
        counts[0] = max(counts[0], fewest)
        counts = [count for at, count in enumerate(counts) if not at or count >= 2 * counts[at - 1]]
        return [AgglomerativeClustering(count, connectivity=touching).fit_predict(means)[cells] for count in counts]
