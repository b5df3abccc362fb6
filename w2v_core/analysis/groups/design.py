"""Two groups that are set against each other, perhaps only among documents that are alike in another column."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Numbers, Places
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.grouping import Grouping, Labels
from w2v_core.errors import UserError
from w2v_core.training.blending import Table

FEWEST_DOCUMENTS = 10  # with the word, in each group
_MOST_DOCUMENTS = 1000  # of a word that is in more of a group's, an even sample is read
_AT_ONCE = 1 << 20  # tokens


@dataclass(frozen=True, eq=False)
class Design:
    corpus: Corpus
    groups: Grouping
    strata: Labels  # documents are compared only within one
    leaders: Numbers | None = None  # for each document, the one that stands for its family. Without, each for itself.

    @classmethod
    def of(cls, corpus: Corpus, groups: Grouping, strata: Labels | None = None) -> "Design":
        """Leaves out copies, documents with no word, and strata that are all in one group."""
        groups = groups.only(np.diff(corpus.offsets) > 0).without_copies(corpus)
        if strata is not None:
            groups = groups.only(np.isin(strata, np.intersect1d(*(strata[groups.labels == side] for side in (0, 1)))))
        for name, documents in zip(groups.names, groups.totals().tolist(), strict=True):
            if documents < FEWEST_DOCUMENTS:
                which = "" if strata is None else " that are like any of the other group's in the column that is held"
                raise UserError(
                    f'The group "{name}" has {documents} documents{which}, and a test needs {FEWEST_DOCUMENTS}. '
                    f"Choose {'more' if strata is None else 'another column to hold, or none'}."
                )
        return cls(corpus, groups, np.zeros(corpus.documents, np.intp) if strata is None else strata)

    @property
    def sides(self) -> Labels:
        return self.groups.labels

    @cached_property
    def tokens(self) -> NDArray[np.int64]:
        return self.groups.totals(np.diff(self.corpus.offsets))

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """(2, the corpus's words)"""
        corpus, counts = self.corpus, np.zeros((3, len(self.corpus.counts)), np.int64)
        sides = self.sides.astype(np.int8).repeat(np.diff(corpus.offsets))
        for some in (slice(at, at + _AT_ONCE) for at in range(0, corpus.tokens, _AT_ONCE)):
            places = (sides[some] + np.intp(1)) * counts.shape[1] + corpus.ids[some]
            counts += np.bincount(places, minlength=counts.size).reshape(3, -1)
        return counts[1:]

    def in_families(self, values: Labels) -> "Design":
        """Documents with the same value count as one, within a group and a stratum. A blank is a family of its own."""
        own = np.where(values < 0, -1 - np.arange(len(values)), values)
        keys = np.stack([own, self.sides, self.strata], 1)
        _, first, which = np.unique(keys, return_index=True, return_inverse=True, axis=0)
        return replace(self, leaders=first[which.ravel()])

    def summed(self, documents: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
        """The units of chance among these documents, and the total of each."""
        if self.leaders is None:
            return documents, counts
        units, which = np.unique(self.leaders[documents], return_inverse=True)
        return units, np.bincount(which, counts).astype(np.int64)

    def averaged(self, documents: Numbers, points: Table) -> tuple[Numbers, Table]:
        """The same, with the mean point of each."""
        if self.leaders is None or not len(documents):
            return documents, points
        order = (leaders := self.leaders[documents]).argsort(kind="stable")
        units, starts, sizes = np.unique(leaders[order], return_index=True, return_counts=True)
        return units, np.asarray(np.add.reduceat(points[order], starts) / sizes[:, None], np.float32)

    def grouped(self, places: Places) -> Places:
        return places[self.sides[places.documents] >= 0]

    def thinned(self, places: Places, most: int = _MOST_DOCUMENTS) -> Places:
        """The uses in at most so many documents of each group, evenly spread."""
        if len(places) <= most:
            return places
        documents, counts = places.by_document()
        kept = np.zeros(len(documents), np.bool_)
        for own in (np.flatnonzero(self.sides[documents] == side) for side in (0, 1)):
            kept[own if len(own) <= most else own[np.arange(most) * len(own) // most]] = True
        return places[kept.repeat(counts)]

    def contrast(self, documents: Numbers) -> "Contrast":
        strata, second = self.strata[documents], self.sides[documents]
        strata = np.unique(strata, return_inverse=True)[1] if strata.any() else strata
        sizes = np.bincount(strata)
        shares = np.bincount(strata, second) / sizes
        variances = shares * (1 - shares) * sizes / np.maximum(sizes - 1, 1)
        return Contrast(strata, second - shares[strata], variances[strata])


@dataclass(frozen=True, eq=False)
class Contrast:
    """The weights by which some documents' values add up to the second group's less the first's."""

    strata: Labels  # numbered afresh
    weights: NDArray[np.float64]  # they add up to 0 in each stratum; all are 0 in one that lacks a group
    variances: NDArray[np.float64]  # that each weight has, if the documents of its stratum are dealt at random

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The documents that count, in each group."""
        return int(np.count_nonzero(self.weights < 0)), int(np.count_nonzero(self.weights > 0))

    @property
    def averaging(self) -> NDArray[np.float32]:
        """(2, documents): the weights of each group's mean."""
        both = np.stack([-self.weights, self.weights]).clip(0)
        return np.asarray(both / both.sum(1, keepdims=True), np.float32)

    def covariance(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        """Of the weighted sum of these points, if the documents are dealt at random."""
        if self.strata.any():
            scaled = self.centred(points) * np.sqrt(self.variances, dtype=np.float32)[:, None]
            return np.asarray(scaled.T @ scaled)
        total = np.ones(len(points), np.float32) @ points  # the same, with no copy of them
        return np.asarray((points.T @ points - np.outer(total, total / len(points))) * float(self.variances[0]))

    def centred(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        """Less the mean of their stratum."""
        if not self.strata.any():
            return np.asarray(points - np.full(len(points), 1 / len(points), np.float32) @ points)
        order, sizes = self.strata.argsort(kind="stable"), np.bincount(self.strata)
        means = np.add.reduceat(points[order], sizes.cumsum() - sizes) / sizes[:, None].astype(np.float32)
        return np.asarray(points - means[self.strata])
