"""Both tests on all the frequent words, with the false discovery rate held."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.analysis.concordance import Numbers, Places
from w2v_core.analysis.groups.design import FEWEST_DOCUMENTS, Contrast, Design
from w2v_core.analysis.groups.frequency import FrequencyTest, Keyness
from w2v_core.analysis.groups.names import names_in
from w2v_core.analysis.groups.space import Space, frequent_ids
from w2v_core.analysis.groups.use_test import Statistic, effect_of, p_values, q_values, statistic_of
from w2v_core.training.blending import Table

RATE = 0.05  # of false discoveries
MOST_WORDS = 4000
_FIRST_STRICTER = 5  # times, that the surest word must be surer than the rate, for any to be named
_PILOT = 200  # words, from which the shift of all is taken
_FEWEST_FOR_SHIFT = 20
_FEWEST_FOR_EFFECT = 4  # documents in each group; a test takes more
_FLOOR = 0.1  # of a usual word's squared length
_BLOCKS = 20
_AT_ONCE = 40  # words
_STATISTICS_AT_ONCE = 400


@dataclass(frozen=True, eq=False)
class Tested:
    """One word or phrase. Each pair has a figure for each group."""

    word: str
    counts: tuple[int, int]
    documents: tuple[int, int]
    keyness: Keyness | None
    effect: float | None
    q: float | None = None  # None if it is in too few documents to test
    frequency_q: float | None = None

    @property
    def differs(self) -> bool:
        return self.q is not None and self.q <= RATE

    @property
    def frequency_differs(self) -> bool:
        return self.frequency_q is not None and self.frequency_q <= RATE


class _Observed(NamedTuple):
    places: Places  # all its uses in the groups
    units: Numbers  # the documents, or families of them, that are read
    points: Table
    contrast: Contrast


class Survey:
    def __init__(self, space: Space, design: Design, capitalised: NDArray[np.int32] | None) -> None:
        """Names are left out, if their `capitalised` uses are given."""
        self.space, self.design, self._frequency = space, design, FrequencyTest(design)
        corpus = design.corpus
        able = np.minimum(design.counts.sum(0), corpus.document_counts) >= FEWEST_DOCUMENTS
        if capitalised is not None:
            able &= ~names_in(design, capitalised)
        ids = frequent_ids(corpus, design.counts.sum(0) * able, MOST_WORDS)
        self._centres, self._floor = self._pilot([at for at in ids if design.counts[:, at].min() >= FEWEST_DOCUMENTS])
        found, self._p = self._tested({corpus.words[at]: at for at in ids})
        self.words = _judged(found, self._p)

    def asked(self, words: Mapping[str, Places | int]) -> list[Tested]:
        """By their places or ids. A word that was not among those surveyed is judged together with them."""
        more, p = self._tested({word: places for word, places in words.items() if word not in self.words})
        judged = _judged([*self.words.values(), *more], self._p | p) if more else {}
        return [self.words.get(word) or judged[word] for word in words]

    def effect(self, places: Places) -> float | None:
        ((_, _, points, contrast),) = self._observed([places])
        return self._effect(self._shifted(points, contrast), contrast)

    def effect_error(self, places: Places) -> float | None:
        """Its standard error, by the jackknife: each twentieth of the documents is left out in turn."""
        ((_, units, points, contrast),) = self._observed([places])
        points, count = self._shifted(points, contrast), min(_BLOCKS, len(units))
        blocks = np.random.default_rng(0).permutation(len(units)) % max(count, 1)
        kept = (blocks != block for block in range(count))
        effects = [self._effect(points[some], self.design.contrast(units[some])) for some in kept]
        return None if not effects or None in effects else float(np.array(effects).std() * (count - 1) ** 0.5)

    def _tested(self, words: Mapping[str, Places | int]) -> tuple[list[Tested], dict[str, float]]:
        """With the p-value of each that can have one."""
        found, waiting, batches = [], dict[str, Statistic](), []
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(1) as helper:
            for word, (places, _, points, contrast) in zip(words, self._observed([*words.values()]), strict=True):
                documents, counts = places.by_document()
                sides, points = self.design.sides[documents], self._shifted(points, contrast)
                b, in_b = int(counts @ sides), int(sides.sum())
                units, totals = self.design.summed(documents, counts)
                keyness = self._frequency.of(units, totals) if len(units) >= FEWEST_DOCUMENTS else None
                sizes = (len(places) - b, b), (len(documents) - in_b, in_b)
                found.append(Tested(word, *sizes, keyness, self._effect(points, contrast)))
                if min(contrast.sizes) >= FEWEST_DOCUMENTS:
                    waiting[word] = statistic_of(points, contrast)
                if waiting and (len(waiting) == _STATISTICS_AT_ONCE or len(found) == len(words)):
                    batches.append((list(waiting), helper.submit(p_values, list(waiting.values()))))
                    waiting = {}
        return found, {word: p for some, work in batches for word, p in zip(some, work.result().tolist(), strict=True)}

    def _observed(self, words: list[Places | int]) -> Iterator[_Observed]:
        """A thread works a step ahead."""
        design = self.design

        def started(some: list[Places | int]) -> Iterator[_Observed]:
            uses = [design.grouped(Places.of_word(design.corpus, x) if isinstance(x, int) else x) for x in some]
            read = list(map(design.thinned, uses))
            points = helper.submit(self.space.points, read)
            pooled = (design.averaged(read[at].by_document()[0], points.result()[at]) for at in range(len(some)))
            return (_Observed(own, *one, design.contrast(one[0])) for own, one in zip(uses, pooled, strict=True))

        with ThreadPoolExecutor(1) as helper:
            batches = (started(words[at : at + _AT_ONCE]) for at in range(0, len(words), _AT_ONCE))
            for batch, _ in pairwise(chain(batches, [iter(())])):
                yield from batch

    def _effect(self, points: Table, contrast: Contrast) -> float | None:
        return effect_of(points, contrast, self._floor) if min(contrast.sizes) >= _FEWEST_FOR_EFFECT else None

    def _shifted(self, points: Table, contrast: Contrast) -> Table:
        points -= self._centres.take(contrast.weights > 0, 0)
        return points

    def _pilot(self, ids: list[int]) -> tuple[Table, float]:
        """Each group's centre. They lie apart by what shifts all words alike, such as style or subject."""
        drawn = np.random.default_rng(0).permutation(ids[: MOST_WORDS // 2])[:_PILOT].tolist()
        observed = (
            (points, one) for _, _, points, one in self._observed(drawn) if min(one.sizes) >= _FEWEST_FOR_EFFECT
        )
        means = [contrast.averaging @ points for points, contrast in observed]
        both = np.array(means or [np.zeros((2, 1), np.float32)])  # (words, groups, directions)
        centre, shift = both.mean((0, 1)), np.median(both[:, 1] - both[:, 0], 0) * (len(both) >= _FEWEST_FOR_SHIFT)
        floor = _FLOOR * np.median(((both.mean(1) - centre) ** 2).sum(1))
        return np.stack([centre - shift / 2, centre + shift / 2]), max(float(floor), 1e-6)


def _judged(words: list[Tested], p: dict[str, float]) -> dict[str, Tested]:
    keyness = {one.word: one.keyness.p for one in words if one.keyness}
    use, frequency = _rates(p), _rates(keyness)
    return {one.word: replace(one, q=use.get(one.word), frequency_q=frequency.get(one.word)) for one in words}


def _rates(p: dict[str, float]) -> dict[str, float]:
    """Where nothing differs, the plain rate would still name a word for one pair of groups in twenty."""
    q = q_values(np.array([*p.values()]))
    return dict(zip(p, q.clip(min(1, _FIRST_STRICTER * q.min(initial=1))).tolist(), strict=True))
