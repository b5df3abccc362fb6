"""Does a WEAT come out differently in two groups of documents?

Each word has a vector in each group: the one that its surroundings there suggest. The gap between the groups'
results is then a sum with a term for each document, which gives its standard error.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.groups.design import Contrast, Design
from w2v_core.analysis.groups.portraits import suggested
from w2v_core.analysis.usage import Features, Maps
from w2v_core.caching import remembered
from w2v_core.training.blending import Table

FEWEST_DOCUMENTS = 5  # with a word, in each group
_MOST_USES = 4000  # of a word, shared among its documents


class Observed(NamedTuple):
    """One word."""

    documents: NDArray[np.int64]
    points: Table
    contrast: Contrast


class BiasGap(NamedTuple):
    effect_sizes: tuple[float, float]
    low: float  # of the 95% interval for the second less the first
    high: float
    p_value: float
    leanings: NDArray[np.float64]  # (groups, the target words)


@remembered(128, lambda features, maps, design, word: (features, design, word))
def observed(features: Features, maps: Maps, design: Design, word: str) -> Observed | None:
    """None for a word in too few documents."""
    places = design.thinned(design.grouped(Places.of_word(design.corpus, design.corpus.word_ids[word])))
    documents, counts = places.by_document()
    nth = np.arange(len(places)) - (counts.cumsum() - counts).repeat(counts)
    spread = nth % -(-counts // max(_MOST_USES // max(len(counts), 1), 2)).repeat(counts) == 0
    units, points = design.averaged(documents, suggested(features, maps, places[spread]))
    return (
        Observed(units, points, contrast)
        if min((contrast := design.contrast(units)).sizes) >= FEWEST_DOCUMENTS
        else None
    )


def bias_gap(lists: Sequence[Sequence[Observed]]) -> BiasGap:
    """The `lists` are two of targets, then two of attributes.

    Both groups are measured with one ruler: the lengths and the spread that the words have in the two together. By its
    own, the smaller group would seem less biased, because it is noisier.
    """
    words, targets = [one for some in lists for one in some], len(lists[0]) + len(lists[1])
    signs = np.array([sign / len(some) for sign, some in zip((1, -1, 1, -1), lists, strict=True) for _ in some])
    means = np.array([one.contrast.averaging @ one.points for one in words], np.float64)  # (words, groups, directions)
    together = np.array([one.points.mean(0) for one in words], np.float64)
    lengths = np.linalg.norm(together, axis=1).clip(1e-9)
    vectors, together = means / lengths[:, None, None], together / lengths[:, None]
    spread = max((together[:targets] @ (signs[targets:] @ together[targets:])).std(ddof=1), 1e-9)
    of_targets, poles = (np.tensordot(signs[some], vectors[some], 1) for some in (slice(targets), slice(targets, None)))
    first, second = (of_targets * poles).sum(1) / spread

    size = 1 + max(int(one.documents.max()) for one in words)
    as_dealt, on_average = np.zeros((2, size))
    for at, one in enumerate(words):
        slope = (poles if at < targets else of_targets).mean(0) * signs[at] / lengths[at] / spread
        values = one.contrast.centred(one.points) @ slope / one.contrast.weights.clip(0).sum()
        as_dealt[one.documents] += values * one.contrast.weights
        on_average[one.documents] += values * one.contrast.variances**0.5
    # Either alone is too small where one group has few documents.
    error = max(np.linalg.norm(as_dealt), np.linalg.norm(on_average), 1e-9)
    freedom = max(1, (on_average**2).sum() ** 2 / max((on_average**4).sum(), 1e-99))
    gap, reach = second - first, stdtrit(freedom, 0.975) * error
    p = float(2 * stdtr(freedom, -abs(gap) / error))
    leanings = np.einsum("wgd,gd->gw", vectors[:targets], poles)
    return BiasGap((float(first), float(second)), float(gap - reach), float(gap + reach), p, leanings)
