"""Two models as wholes: for each frequent word, how many of its neighbours they have in common."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.noise import Chance, Noise
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.vectors.model import Rows

NEIGHBOURS = 50  # with ten, thousands of words would tie at none in common
MOST_WORDS = 20_000
_USUAL_WORDS = (200, 5000)
_STEADY_COUNT = 100  # occurrences; a rarer word's neighbours are mostly chance
_WANTED_WORDS = 1000  # a small corpus makes do with rarer ones
_QUERIES = 256


class Overlap(Result):
    word: str
    overlap: float  # the share of its neighbours that both models have
    noise_overlap: float | None  # the same between models that differ only by chance
    beyond_noise: bool | None
    count: int | None
    a: list[str]  # its nearest few in each model
    b: list[str]


@dataclass(frozen=True)
class ModelComparison:
    """Each array follows `places`, which index the shared words."""

    places: NDArray[np.intp]
    k: int
    pool: int  # how many frequent words the neighbours were drawn from
    overlaps: NDArray[np.float64]
    agreement: NDArray[np.float64]  # breaks ties: see `_agreement`
    neighbours: tuple[NDArray[np.intp], NDArray[np.intp]]  # (words, k) in each model, nearest first
    noise: Noise | None

    @property
    def beyond_noise(self) -> NDArray[np.bool_]:
        return np.zeros(len(self.places), np.bool_) if self.noise is None else self.overlaps < self.noise.floor

    def most_different(self) -> NDArray[np.intp]:
        """Indexes into `places`. Where the noise is known, by how far the overlap falls short of it."""
        shortfall = self.overlaps if self.noise is None else self.overlaps - self.noise.expected
        return np.lexsort((self.agreement, shortfall))

    def most_alike(self) -> NDArray[np.intp]:
        return np.lexsort((-self.agreement, -self.overlaps))

    def rows(self, shared: SharedWords, order: Rows, shown: int = 5) -> list[Overlap]:
        """Some of the words, each with its nearest few in the two models. Names and stop words come last."""
        noise, counts, frequent = self.noise, shared.counts, set(self.places.tolist())
        beyond = self.beyond_noise

        def nearest(side: int, at: int) -> list[str]:
            places = sorted(self.neighbours[side][at].tolist(), key=lambda place: place not in frequent)
            return [shared.word(place, side) for place in places[:shown]]

        return [
            Overlap(
                word=shared.word(self.places[at]),
                overlap=float(self.overlaps[at]),
                noise_overlap=None if noise is None else float(noise.expected[at]),
                beyond_noise=None if noise is None else bool(beyond[at]),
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
    frequent = _most_frequent(shared, count).tolist()
    stop_words = shared.models[shared.lead].stop_words
    kept = (at for at in frequent if shared.word(at).lower() not in stop_words and (names or not shared.is_name(at)))
    return np.fromiter(kept, np.intp)


def compare_models(shared: SharedWords, places: NDArray[np.intp], chance: Chance | None = None) -> ModelComparison:
    """Neighbours are drawn from the frequent words too. Rare ones would crowd the lists by luck."""
    shared.require(3)
    if not len(places):
        raise UserError("All of these words are names or stop words. Take more words, or include the names.")
    pool = np.union1d(_most_frequent(shared, usual_word_count(shared)), places)
    asked, rows = pool.searchsorted(places), shared.rows[:, pool]
    k = max(1, min(NEIGHBOURS, len(pool) // 5))  # in a tiny vocabulary, long lists could not but overlap
    a, b = (model.unit_vectors(own) for model, own in zip(shared.models, rows, strict=True))
    first, second = _neighbours(a, asked, k), _neighbours(b, asked, k)
    chance, noises = chance or Chance(), []
    for found, own, again in zip((first, second), rows, chance.repeats, strict=True):
        if again:
            lists = [found, *(_neighbours(repeat.unit_vectors(own), asked, k) for repeat in again)]
            noises.append(Noise.of(np.array([_overlaps(*pair) for pair in combinations(lists, 2)]), k))
    if chance.shuffled:
        known = np.all([half.vectors[rows[0, asked]].any(1) for half in chance.shuffled], axis=0)
        overlaps = _overlaps(*(_neighbours(half.unit_vectors(rows[0]), asked, k) for half in chance.shuffled))
        noises.append(Noise.of((known * overlaps)[None], k))
    agreement = _agreement(a, asked, first, second) + _agreement(b, asked, second, first)
    neighbours = pool[first], pool[second]
    return ModelComparison(places, k, len(pool), _overlaps(first, second), agreement, neighbours, Noise.worst(noises))


def _most_frequent(shared: SharedWords, count: int) -> NDArray[np.intp]:
    counts = shared.counts
    return (np.arange(len(shared)) if counts is None else np.argsort(-counts, kind="stable"))[:count]


def _neighbours(unit: NDArray[np.float32], asked: NDArray[np.intp], k: int) -> NDArray[np.intp]:
    found = np.empty((len(asked), k), np.intp)
    for start in range(0, len(asked), _QUERIES):
        some = asked[start : start + _QUERIES]
        distances = -unit[some] @ unit.T
        distances[np.arange(len(some)), some] = np.inf
        best = np.argpartition(distances, k, axis=1)[:, :k]
        found[start : start + _QUERIES] = np.take_along_axis(best, np.take_along_axis(distances, best, 1).argsort(1), 1)
    return found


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
