"""Tests made of words. Each is set for several vocabularies at once, its *sides*, and keeps the items that all know."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.scoring.marking import Answers, Marking
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.vectors.model import Model

Rows = Mapping[str, int]  # of a test's words, in one vocabulary

_CANDIDATES_AT_ONCE = 2048
_QUESTIONS_AT_ONCE = 64


class Test(Protocol):
    marking: Marking

    def answers(self, side: int, model: Model) -> Answers:
        """The `model` has the vocabulary of that side."""


class RatedPairs:
    """How well the cosines rank pairs as people do."""

    def __init__(self, items: Sequence[Item], sides: Sequence[Rows]) -> None:
        self._items, self._sides = known(items, sides), sides
        self.marking = Marking(np.arange(len(self._items))[None], np.array([one.rating for one in self._items], float))

    def answers(self, side: int, model: Model) -> Answers:
        rows = self._sides[side]
        first, second = (model.unit_vectors([rows[one.words[at]] for one in self._items]) for at in (0, 1))
        return np.asarray((first * second).sum(1))


class NearPairs:
    """For pairs with no rating: one over the second word's place among the neighbours of the first."""

    def __init__(self, items: Sequence[Item], sides: Sequence[Rows], candidates: Sequence[NDArray[np.intp]]) -> None:
        self._items, self._sides, self._candidates = known(items, sides), sides, candidates
        self.marking = Marking(_numbered([one.words[:1] for one in self._items])[None])

    def answers(self, side: int, model: Model) -> Answers:
        rows, candidates = self._sides[side], self._candidates[side]
        first, second = (np.array([rows[one.words[at]] for one in self._items]) for at in (0, 1))
        unit, places = model.unit_vectors(first), np.ones(len(first))
        wanted = (unit * model.unit_vectors(second)).sum(1, keepdims=True)
        for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
            some = candidates[start : start + _CANDIDATES_AT_ONCE]
            others = (some != first[:, None]) & (some != second[:, None])
            places += ((unit @ model.unit_vectors(some).T >= wanted) & others).sum(1)
        return 1 / places


class Analogies:
    """Whether the candidate nearest to b - a + c, other than those three, is d. Letter case is ignored."""

    def __init__(
        self, items: Sequence[Item], sides: Sequence[Rows], candidates: Sequence[NDArray[np.intp]], most: int | None
    ) -> None:
        items = known(items, sides)
        picked = np.linspace(0, len(items) - 1, min(len(items), most or len(items))).round().astype(int)
        self.items, self._sides, self._candidates = [items[at] for at in picked], sides, candidates
        pairs = [one.words[:2] for one in self.items] + [one.words[2:] for one in self.items]
        self.marking = Marking(_numbered(pairs).reshape(2, -1))

    def answers(self, side: int, model: Model) -> Answers:
        """Google's 19,544 questions use only 905 words, so each word's cosines are found once and then added up."""
        rows, candidates = self._sides[side], self._candidates[side]
        questions = np.array([[rows[word] for word in one.words] for one in self.items], np.intp).reshape(-1, 4)
        given, places = np.unique(questions[:, :3], return_inverse=True)
        (a, b, c), unit = places.reshape(-1, 3).T, model.unit_vectors(given)
        place_of = {model.words[row].lower(): at for at, row in enumerate(given.tolist())}
        asked_as = np.array([place_of.get(model.words[row].lower(), -1) for row in candidates.tolist()])
        best, found = np.full(len(questions), -np.inf, np.float32), np.zeros(len(questions), np.intp)
        for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
            block = slice(start, start + _CANDIDATES_AT_ONCE)
            plus = unit @ model.unit_vectors(candidates[block]).T  # (words, block)
            minus = -plus
            inputs = np.flatnonzero(asked_as[block] >= 0)
            plus[asked_as[block][inputs], inputs] = minus[asked_as[block][inputs], inputs] = -np.inf
            for first in range(0, len(questions), _QUESTIONS_AT_ONCE):
                some = slice(first, first + _QUESTIONS_AT_ONCE)
                sums = plus[b[some]]
                sums += minus[a[some]]
                sums += plus[c[some]]
                top = sums.argmax(1)
                peaks = sums[np.arange(len(top)), top]
                found[some] = np.where(peaks > best[some], candidates[block][top], found[some])
                best[some] = np.maximum(peaks, best[some])
        both = zip(found.tolist(), questions[:, 3].tolist(), strict=True)
        return np.array([model.words[row].lower() == model.words[right].lower() for row, right in both], np.float32)


def known(items: Sequence[Item], sides: Sequence[Rows]) -> list[Item]:
    words = {word for word in {word for one in items for word in one.words} if all(word in rows for rows in sides)}
    return [one for one in items if words.issuperset(one.words)]


def first_rows(model: Model, count: int) -> dict[str, int]:
    """Among so many of the first words, the row of each lower-cased word's most frequent form."""
    return {word.lower(): row for row, word in reversed(list(enumerate(model.words[:count])))}


def common_candidates(models: Sequence[Model], count: int) -> list[NDArray[np.intp]]:
    """In each model, the rows of the words that all have among so many of their first."""
    lowered = [[word.lower() for word in model.words[:count]] for model in models]
    common = set(lowered[0]).intersection(*lowered[1:]) if models else set()
    return [np.array([row for row, word in enumerate(words) if word in common], np.intp) for words in lowered]


def _numbered(keys: Sequence[tuple[str, ...]]) -> NDArray[np.intp]:
    numbers: dict[tuple[str, ...], int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
