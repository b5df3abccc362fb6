"""Two models as wholes: for each frequent word, how many of its neighbours they have in common."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.noise import Noise
from w2v_core.analysis.word_comparison import Repeats
from w2v_core.corpus.stopwords import STOP_WORDS
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model, Rows

NEIGHBOURS = 50  # with ten, thousands of words would tie at none in common
MOST_WORDS = 20_000
_USUAL_WORDS = (200, 5000)
_STEADY_COUNT = 100  # occurrences; a rarer word's neighbours are mostly chance
_POOL = 50_000
_QUERIES = 256


@dataclass(frozen=True)
class ModelComparison:
    """Each array follows `places`, which index the shared words."""

    places: NDArray[np.intp]
    k: int
    overlaps: NDArray[np.float64]
    agreement: NDArray[np.float64]  # breaks ties: see `_agreement`
    neighbours: tuple[NDArray[np.intp], NDArray[np.intp]]  # (words, k) in each model, nearest first
    noise: Noise | None

    def most_different(self) -> NDArray[np.intp]:
        """Indexes into `places`. Where the noise is known, by how far the overlap falls short of it."""
        shortfall = self.overlaps if self.noise is None else self.overlaps - self.noise.expected
        return np.lexsort((self.agreement, shortfall))

    def most_alike(self) -> NDArray[np.intp]:
        return np.lexsort((-self.agreement, -self.overlaps))

    def rows(self, shared: SharedWords, order: NDArray[np.intp], shown: int = 5) -> list[dict[str, Any]]:
        """Some of the words, each with its nearest few in the two models. Frequent ones come first: they say more."""
        noise, counts, frequent = self.noise, shared.counts, set(self.places.tolist())

        def nearest(side: int, at: int) -> list[str]:
            places = sorted(self.neighbours[side][at].tolist(), key=lambda place: place not in frequent)
            return [shared.word(place, side) for place in places[:shown]]

        return [
            {
                "word": shared.word(self.places[at]),
                "overlap": float(self.overlaps[at]),
                "chance_overlap": noise and float(noise.expected[at]),
                "beyond_noise": noise and bool(self.overlaps[at] < noise.floor[at]),
                "count": None if counts is None else int(counts[self.places[at]]),
                "a": nearest(0, at),
                "b": nearest(1, at),
            }
            for at in order
        ]


def usual_word_count(shared: SharedWords) -> int:
    counts = shared.counts
    steady = len(shared) if counts is None else int((counts >= _STEADY_COUNT).sum())
    return min(len(shared), int(np.clip(steady, *_USUAL_WORDS)))


def frequent_places(shared: SharedWords, count: int, *, names: bool) -> NDArray[np.intp]:
    """The `count` most frequent shared words, less the stop words and perhaps the names."""
    counts = shared.counts
    order = np.arange(len(shared)) if counts is None else np.argsort(-counts, kind="stable")
    frequent = order[order < _POOL][:count].tolist()
    kept = (at for at in frequent if shared.word(at).lower() not in STOP_WORDS and (names or not shared.is_name(at)))
    return np.fromiter(kept, np.intp)


def compare_models(shared: SharedWords, places: NDArray[np.intp], repeats: Repeats = ((), ())) -> ModelComparison:
    shared.require(3)
    if not len(places):
        raise UserError("All of these words are names or stop words. Take more words, or include the names.")
    pools = shared.rows[:, :_POOL]
    k = max(1, min(NEIGHBOURS, pools.shape[1] // 5))  # in a tiny vocabulary, long lists could not but overlap
    first, second = (_neighbours(model, pool, places, k) for model, pool in zip(shared.models, pools, strict=True))
    noises = []
    for own, pool, again in zip((first, second), pools, repeats, strict=True):
        if again:
            lists = [own, *(_neighbours(repeat, pool, places, k) for repeat in again)]
            noises.append(Noise.of(np.array([_overlaps(*pair) for pair in combinations(lists, 2)]), k))
    agreement = _agreement(shared, places, (first, second))
    return ModelComparison(places, k, _overlaps(first, second), agreement, (first, second), Noise.worst(noises))


def _neighbours(model: Model, pool: Rows, places: NDArray[np.intp], k: int) -> NDArray[np.intp]:
    unit, found = model.unit_vectors(pool), np.empty((len(places), k), np.intp)
    for start in range(0, len(places), _QUERIES):
        some = places[start : start + _QUERIES]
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
    shared: SharedWords, places: NDArray[np.intp], neighbours: tuple[NDArray[np.intp], NDArray[np.intp]]
) -> NDArray[np.float64]:
    """How much nearer each model holds the other's first ten neighbours than its own: 0 at best."""
    agreement = np.zeros(len(places))
    for side, model in enumerate(shared.models):
        unit = model.unit_vectors(shared.rows[side, :_POOL])
        for at, place in enumerate(places):
            cosines = [
                (unit[lists[at, :10]] @ unit[place]).mean() for lists in (neighbours[1 - side], neighbours[side])
            ]
            agreement[at] += cosines[0] - cosines[1]
    return agreement
