"""Two models as wholes: for each frequent word, how many of its neighbours they have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from w2v_core.analysis.graph import nearest_rows
from w2v_core.analysis.matching import SharedWords
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.vectors.model import Model, Rows

NEIGHBOURS = 50  # with ten, thousands of words would tie at none in common
MOST_WORDS = 20_000
FEWEST_SHARED = 3
_USUAL_WORDS = (200, 5000)
_STEADY_COUNT = 100  # occurrences; a rarer word's neighbours are mostly chance
_WANTED_WORDS = 1000  # a small corpus makes do with rarer ones
_QUERIES = 256
_PEERS = 300  # the words nearest to one in frequency, names and stop words included
_FEWEST_PEERS = 20

Repeats = Sequence[Sequence[Model]]  # of each of the two models, under other seeds


class Overlap(Result):
    word: str
    overlap: float  # the share of its neighbours that both models have
    percentile: float | None  # the share of the words about as frequent that have a lower overlap
    noise_overlap: float | None  # between other seeds of the less steady model
    beyond_noise: bool | None  # its use differs between the models' documents; None where that can't be tested
    effect: float | None  # of that test
    q: float | None
    count: int | None
    a: list[str]  # its nearest few in each model
    b: list[str]


class Verdict(NamedTuple):
    effect: float | None = None
    q: float | None = None
    differs: bool | None = None


@dataclass(frozen=True)
class ModelComparison:
    """Each array follows `places`, which index the shared words."""

    places: NDArray[np.intp]
    k: int
    pool: int  # how many frequent words the neighbours were drawn from
    overlaps: NDArray[np.float64]
    percentiles: NDArray[np.float64]  # NaN with too few words to rank among
    agreement: NDArray[np.float64]  # breaks ties: see `_agreement`
    neighbours: tuple[NDArray[np.intp], NDArray[np.intp]]  # (words, k) in each model, nearest first
    steadiness: NDArray[np.float64] | None
    verdicts: Sequence[Verdict] = ()  # where the models' documents can be tested

    def only(self, place: int) -> "ModelComparison":
        """Of one of the words, with no verdict."""
        own, (first, second) = self.places == place, self.neighbours
        figures = self.overlaps[own], self.percentiles[own], self.agreement[own]
        steadiness = None if self.steadiness is None else self.steadiness[own]
        return ModelComparison(self.places[own], self.k, self.pool, *figures, (first[own], second[own]), steadiness)

    def most_different(self) -> NDArray[np.intp]:
        """Indexes into `places`. Words that a test has found to differ come first, by falling effect."""
        effects = [-1 - (one.effect or 0) if one.differs else 0 for one in self.verdicts]
        return np.lexsort((self.agreement, self.overlaps, np.array(effects or [0] * len(self.places))))

    def most_alike(self) -> NDArray[np.intp]:
        return np.lexsort((-self.agreement, -self.overlaps))

    def rows(self, shared: SharedWords, order: Rows, shown: int = 5) -> list[Overlap]:
        """Some of the words, each with its nearest few in the two models. Names and stop words come last."""
        counts, frequent = shared.counts, set(self.places.tolist())
        verdicts = self.verdicts or [Verdict()] * len(self.places)

        def nearest(side: int, at: int) -> list[str]:
            places = sorted(self.neighbours[side][at].tolist(), key=lambda place: place not in frequent)
            return [shared.word(place, side) for place in places[:shown]]

        return [
            Overlap(
                word=shared.word(self.places[at]),
                overlap=float(self.overlaps[at]),
                percentile=None if np.isnan(self.percentiles[at]) else float(self.percentiles[at]),
                noise_overlap=None if self.steadiness is None else float(self.steadiness[at]),
                beyond_noise=verdicts[at].differs,
                effect=verdicts[at].effect,
                q=verdicts[at].q,
                count=None if counts is None else int(counts[self.places[at]]),
                a=nearest(0, at),
                b=nearest(1, at),
            )
            for at in order
        ]


def usual_word_count(shared: SharedWords) -> int:
    counts = shared.counts
    steady = len(shared)
    if counts is not None:
        steady = max(int((counts >= _STEADY_COUNT).sum()), min(_WANTED_WORDS, int((counts >= _STEADY_COUNT / 5).sum())))
    return min(len(shared), int(np.clip(steady, *_USUAL_WORDS)))


def frequent_places(shared: SharedWords, count: int, *, names: bool) -> NDArray[np.intp]:
    """The `count` most frequent shared words, less the stop words and perhaps the names."""
    frequent = _by_frequency(shared)[:count]
    return frequent[_are_ordinary(shared, frequent, names=names)]


def band_of(shared: SharedWords, place: int) -> NDArray[np.intp]:
    """The fixed run of words, by frequency, that has this one. They share most peers, so are best ranked together."""
    order = _by_frequency(shared)
    start = int((order == place).argmax()) // _QUERIES * _QUERIES
    return order[start : start + _QUERIES].copy()


def compare_models(
    shared: SharedWords, places: NDArray[np.intp], repeats: Repeats = ((), ()), count: int = 0
) -> ModelComparison:
    """Neighbours are drawn from the usual number of frequent words, or `count`: rare ones would crowd in by luck."""
    shared.require(FEWEST_SHARED)
    if not len(places):
        raise UserError("All of these words are names or stop words. Take more words, or include the names.")
    order = _by_frequency(shared)
    pool, ranks, width = (
        min(len(shared), max(count, usual_word_count(shared))),
        order.argsort()[places],
        min(_PEERS, len(shared)),
    )
    starts = (ranks - width // 2).clip(0, len(shared) - width)  # of each word's peers
    with_peers = np.arange(starts.min(), starts.max() + width)
    read = np.union1d(np.arange(pool), with_peers)  # by rank, so that the pool comes first
    k = max(1, min(NEIGHBOURS, pool // 5))  # in a tiny vocabulary, long lists could not but overlap
    rows, asked, own = shared.rows[:, order[read]], read.searchsorted(ranks), ranks - with_peers[0]
    a, b = (model.unit_vectors(some) for model, some in zip(shared.models, rows, strict=True))
    first, second = (_neighbours(unit, read.searchsorted(with_peers), pool, k) for unit in (a, b))
    overlaps, (first, second) = _overlaps(first, second), (first[own], second[own])
    peers = np.where(_are_ordinary(shared, order[with_peers], names=False), overlaps, np.nan)
    percentiles = _percentiles(overlaps[own], sliding_window_view(peers, width)[starts - with_peers[0]])
    steady = []
    for some, again in zip(rows, repeats, strict=True):
        lists = [_neighbours(repeat.unit_vectors(some), asked, pool, k) for repeat in again]
        steady += [np.mean([_overlaps(*pair) for pair in combinations(lists, 2)], 0)] if len(lists) > 1 else []
    agreement = _agreement(a, asked, first, second) + _agreement(b, asked, second, first)
    steadiness = np.min(steady, 0) if steady else None
    return ModelComparison(
        places, k, pool, overlaps[own], percentiles, agreement, (order[first], order[second]), steadiness
    )


def _by_frequency(shared: SharedWords) -> NDArray[np.intp]:
    counts = shared.counts
    return np.arange(len(shared)) if counts is None else np.argsort(-counts, kind="stable")


def _are_ordinary(shared: SharedWords, places: NDArray[np.intp], *, names: bool) -> NDArray[np.bool_]:
    stop_words = shared.models[shared.lead].stop_words
    kept = (shared.word(at).lower() not in stop_words and (names or not shared.is_name(at)) for at in places.tolist())
    return np.fromiter(kept, np.bool_)


def _percentiles(overlaps: NDArray[np.float64], peers: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equals count half."""
    known, lower = (
        np.isfinite(peers).sum(1),
        (peers < overlaps[:, None]).sum(1) + (peers == overlaps[:, None]).sum(1) / 2,
    )
    return np.where(known >= _FEWEST_PEERS, lower / known.clip(1), np.nan)


def _neighbours(unit: NDArray[np.float32], asked: NDArray[np.intp], pool: int, k: int) -> NDArray[np.intp]:
    """Among the first `pool` rows."""
    return nearest_rows(unit, k, asked, np.arange(pool)).rows.astype(np.intp)


def _overlaps(first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    both = np.sort(np.hstack([first, second]), axis=1)
    overlaps: NDArray[np.float64] = (both[:, 1:] == both[:, :-1]).sum(1) / first.shape[1]
    return overlaps


def _agreement(
    unit: NDArray[np.float32], asked: NDArray[np.intp], own: NDArray[np.intp], others: NDArray[np.intp]
) -> NDArray[np.float64]:
    """How much nearer a model holds the other's first ten neighbours than its own: 0 at best."""
    gaps = [((unit[others[:, at]] - unit[own[:, at]]) * unit[asked]).sum(1) for at in range(min(10, own.shape[1]))]
    return np.asarray(np.mean(gaps, axis=0), np.float64)
