"""A word's uses in clusters, each with the words that are typical of it."""

from dataclasses import dataclass

import numpy as np

from w2v_core.analysis.concordance import Places, surroundings
from w2v_core.analysis.typical import WINDOW, typical_ids
from w2v_core.analysis.usage import Features, Maps
from w2v_core.analysis.use_clusters import Labels, clustered, sums_by
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.blending import unit

MOST_USES = 3000  # of a more frequent word, an even sample is read
_STRETCH = 1500  # tokens of one document, within which a word is taken to keep its sense


@dataclass(frozen=True, eq=False)
class Cluster:
    places: Places  # all its uses
    words: list[str]
    typical: Places  # one use from each of its stretches, the most typical first


def senses_of(features: Features, maps: Maps, places: Places, count: int | None = None) -> list[Cluster]:
    """The largest first."""
    corpus = features.corpus
    stretches = _stretches(corpus, places)
    uses = (features.of(places, maps.common) - maps.mean) @ maps.to_senses
    points = unit(np.add.reduceat(uses, np.flatnonzero(np.diff(stretches, prepend=-1))))
    of_stretch = clustered(points, count)
    labels, around = of_stretch[stretches], surroundings(corpus, places, WINDOW)
    cosines = unit(uses) @ unit(sums_by(points, of_stretch)).T
    clusters = []
    for label in np.argsort(-np.bincount(labels), kind="stable"):
        own = np.flatnonzero(labels == label)
        ids = typical_ids(features, places, around, stretches, labels == label)
        rivals = np.delete(cosines[own], label, 1).max(1, initial=0)
        fit = cosines[own, label] - rivals + 0.1 * np.minimum(2, np.isin(around[own], ids).sum(1))
        ranked = own[np.argsort(-fit, kind="stable")]
        firsts = np.sort(np.unique(stretches[ranked], return_index=True)[1])
        clusters.append(Cluster(places[own], [corpus.words[at] for at in ids], places[ranked[firsts]]))
    return clusters


def _stretches(corpus: Corpus, places: Places) -> Labels:
    """For each use, the number of its stretch, from 0."""
    starts = places.starts - (places.starts - corpus.offsets[places.documents]) % _STRETCH
    return np.unique(starts, return_inverse=True)[1]
