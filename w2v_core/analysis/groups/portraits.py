"""What a word is like in each group of documents: its neighbours, its typical contexts, and passages with those."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from w2v_core.analysis.concordance import Numbers, Places, surroundings
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.neighbours import cosines_to, highest
from w2v_core.analysis.typical import WINDOW, typical_ids
from w2v_core.analysis.usage import Features, Maps
from w2v_core.corpus.grouping import Grouping
from w2v_core.training.blending import Table, unit

FEWEST_DOCUMENTS = 5  # with the word, for a group to get neighbours
_MANY_USES = 20  # will do too, as in a year that has one long document
_MOST_USES = 600  # that are read, of each group
_MANY_DOCUMENTS = 30  # of which two may share a context by luck
_CANDIDATES = 40
_FILLING = 0.5
_SEEN = 3  # times in a group, for a word to be a neighbour there


@dataclass(frozen=True, eq=False)
class Portrait:
    points: Table  # for each document, the vector that the word's surroundings there suggest
    neighbours: list[str]
    contexts: list[str]
    typical: Places  # one use from each document, the most typical first


def portraits_of(
    features: Features, maps: Maps, groups: Grouping, places: Places, k: int, *, names: bool = False
) -> list[Portrait]:
    """One for each group. No model is trained on a group: its vector for the word is read off the surroundings."""
    corpus, labels = features.corpus, groups.labels[places.documents]
    parts = [places[labels == label].thinned(_MOST_USES) for label in range(len(groups.names))]
    points = [suggested(features, maps, part) for part in parts]
    lists = _neighbours(features, groups, places, points, k, Listing(hide_names=not names))
    read = Places.joined(parts)
    around, labels = surroundings(corpus, read, WINDOW), groups.labels[read.documents]
    portraits = []
    for label, neighbours in enumerate(lists):
        own = labels == label
        fewest = 2 if len(points[label]) < _MANY_DOCUMENTS else 3
        ids = typical_ids(features, read, around, read.documents, own, fewest) if own.any() else []
        ids = [at for at in ids if names or not features.model.names[features.rows[at]]]
        fit = sum((around[own] == at).any(1) / (2 + rank) for rank, at in enumerate(ids)) + np.zeros(own.sum())
        ranked = np.flatnonzero(own)[np.argsort(-fit, kind="stable")]
        firsts = np.sort(np.unique(read.documents[ranked], return_index=True)[1])
        portraits.append(Portrait(points[label], neighbours, [corpus.words[at] for at in ids], read[ranked[firsts]]))
    return portraits


def suggested(features: Features, maps: Maps, places: Places) -> Table:
    """For each document, the mean of the unit vectors that the surroundings of its uses suggest."""
    if not len(places):
        return np.zeros((0, features.model.dim), np.float32)
    counts, uses = places.by_document()[1], unit((features.of(places, maps.common) - maps.mean) @ maps.to_word)
    return np.asarray(np.add.reduceat(uses, counts.cumsum() - counts) / counts[:, None], np.float32)


def _neighbours(
    features: Features, groups: Grouping, places: Places, points: list[Table], k: int, listing: Listing
) -> Iterator[list[str]]:
    model, corpus, seen = features.model, features.corpus, dict[int, Numbers]()
    itself = [row for row in features.rows[np.unique(corpus.ids[places.starts])].tolist() if row >= 0]
    floor = listing.floor(model, itself, _CANDIDATES)

    usual = unit(np.vstack(points).sum(0))
    unexplained = unit(model.unit_vectors(itself).sum(0)) - usual if itself else 0

    def vector(own: Table) -> Table:
        """Surroundings alone suggest vague words. So far as the word is used as usual, its trained vector fills in."""
        here = unit(own.mean(0))
        return np.asarray(here + _FILLING * max(0, float(here @ usual)) ** 4 * unexplained)

    def is_in(label: int, row: int) -> bool:
        if row not in seen:
            seen[row] = groups.tally(Places.of_word(corpus, features.ids[row], 2000).documents)
        return bool(seen[row][label] >= _SEEN)

    for label, own in enumerate(points):
        found: list[str] = []
        if len(own) >= FEWEST_DOCUMENTS or np.count_nonzero(groups.labels[places.documents] == label) >= _MANY_USES:
            cosines = listing.hide(model, cosines_to(model, vector(own), itself), floor)
            for row in highest(cosines, _CANDIDATES + k):
                if len(found) < k and model.words[row].lower() not in corpus.stop_words and is_in(label, row):
                    found.append(model.words[row])
        yield found
