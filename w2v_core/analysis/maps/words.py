"""What a large map of words needs beyond its layout: names for its regions, and every word's list of neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import Graph, nearest_rows
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.atlas import LISTED
from w2v_core.analysis.maps.regions import Name, naming_words
from w2v_core.training.blending import Table, centred
from w2v_core.vectors.model import Model, has_capital

_MOST_PRETRAINED, MOST_TRAINED = 50_000, 100_000
_FAMILIARITY = 0.14  # of a cosine, for a word that is e times as high in the order of frequency
_ALL_FAMILIAR = 0.03  # of the words
_OF_NAMES = 0.65  # of a region's words
_RARE = 25  # occurrences
_TOPICALITY, _PEERS = 0.7, 301


def mapped_count(model: Model) -> int:
    return min(len(model), _MOST_PRETRAINED if model.counts is None else MOST_TRAINED)


def stop_word_mask(model: Model, count: int) -> NDArray[np.bool_]:
    stop_words = model.stop_words
    return np.fromiter((word.lower() in stop_words for word in model.words[:count]), np.bool_, count)


def familiarity(model: Model, count: int) -> NDArray[np.float64]:
    """For each of the first words, how well it would serve in a name, to be added to a cosine."""
    plain = (word.replace("_", "").isalpha() and len(word.encode()) > 2 for word in model.words[:count])
    odd = ~np.fromiter(plain, np.bool_, count)
    by_rank = -_FAMILIARITY * np.log(np.arange(1, count + 1) + _ALL_FAMILIAR * count)
    # Of words that are equally frequent, one with a topic has a longer vector: "submarine", and not "especially".
    lengths = np.log(model.norms[:count])
    usual = np.convolve(np.pad(lengths, _PEERS // 2, "symmetric"), np.full(_PEERS, 1 / _PEERS), "valid")
    topical = _TOPICALITY * (lengths - usual).clip(max=0.1)
    rare = 0 if model.counts is None else model.counts[:count] < _RARE
    return np.asarray(by_rank + topical - 0.5 * stop_word_mask(model, count) - 0.2 * odd - 0.2 * rare)


def written_words(model: Model, count: int) -> list[str]:
    """Names get their capitals back, which shows at a glance that a region is one of names."""
    return [(name and model.spelling(row)) or model.words[row] for row, name in enumerate(model.names[:count].tolist())]


class WordNamer:
    """Names a region by those of its words that are both typical of it and frequent. It keeps no file open."""

    def __init__(self, model: Model, vectors: Table) -> None:
        count = len(vectors)
        self._words, self._uncentred = written_words(model, count), vectors
        self._familiarity, self._names = familiarity(model, count), np.array(list(map(has_capital, self._words)))

    @cached_property
    def _vectors(self) -> Table:
        """Not before the first picture."""
        return centred(self._uncentred)

    def __call__(self, members: NDArray[np.intp], direction: Table) -> Name:
        names = self._names[members]
        # Names are all about equally typical of their region, so there the best known are taken.
        out_of_place, weight = (~names, 2) if names.mean() > _OF_NAMES else (names * (names.mean() < 0.5), 1)
        scores = self._vectors[members] @ direction + weight * self._familiarity[members] - out_of_place
        return naming_words(self._words, self._vectors, members, scores)


@dataclass(frozen=True, eq=False)
class Lister:
    """Every word's neighbours among the first words, as `neighbours.nearest` would list them. It keeps no file open."""

    listed: NDArray[np.bool_]  # whether a word may be in any list
    floors: NDArray[np.int64]  # of each word's list
    counts: NDArray[np.int64]

    @classmethod
    def of(cls, model: Model, count: int, listing: Listing) -> "Lister":
        listed = listing.listed(model, count)
        if model.counts is None:
            return cls(listed, np.ones(count, np.int64), np.ones(count, np.int64))
        counts = np.array(model.counts[:count])
        _, one_of_each, kinds = np.unique(2 * counts + model.names[:count], return_index=True, return_inverse=True)
        return cls(listed, np.array([listing.floor(model, [row], LISTED) for row in one_of_each])[kinds], counts)

    def lists(self, vectors: Table, graph: Graph) -> Graph:
        """Most can be picked from the `graph` of all neighbours. The rest are searched for."""
        k = min(LISTED, graph.rows.shape[1])
        allowed = self.listed[graph.rows] & (self.counts[graph.rows] >= self.floors[:, None])
        first = np.argsort(~allowed, axis=1, kind="stable")[:, :k]
        rows, cosines = np.take_along_axis(graph.rows, first, 1), np.take_along_axis(graph.cosines, first, 1)
        short, among = np.flatnonzero(allowed.sum(1) < k), np.flatnonzero(self.listed)
        limits = np.searchsorted(-self.counts[among], -self.floors[short], "right")
        rows[short], cosines[short] = nearest_rows(vectors, k, short, among, limits)
        return Graph(rows, cosines)
