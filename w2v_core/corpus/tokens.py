"""Texts as numbered tokens, a batch at a time."""

from array import array
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from w2v_core.corpus.words.rules import Rules

_MOST_REMEMBERED = 2_000_000  # pieces; without spaces, nearly every one is new


class Batch(NamedTuple):
    spellings: NDArray[np.int32]  # for each token of some texts, the number of the word as it is written
    opening: NDArray[np.bool_]  # whether it starts a sentence
    lengths: NDArray[np.int64]  # how many tokens belong to each text
    filled: NDArray[np.bool_]  # whether each text is more than white space


class _Cut(NamedTuple):
    distinct: pa.Array  # pieces
    occurrences: NDArray[np.int32]
    ends_sentence: NDArray[np.bool_]  # for each occurrence
    offsets: NDArray[np.int32]
    filled: NDArray[np.bool_]


class Numbering(dict[str, int]):
    """Strings, numbered as they first appear."""

    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return len(self) - 1

    def since(self, count: int) -> list[str]:
        return list(islice(reversed(self), len(self) - count))[::-1]


class Tokeniser:
    """Cleans each distinct piece of text only once."""

    def __init__(self, rules: Rules) -> None:
        self.spellings = Numbering()
        self._rules = rules
        self._forget()

    def batches(self, texts: Iterable[pa.Array]) -> Iterator[Batch]:
        """Arrow cuts the next batches in other threads meanwhile."""
        with ThreadPoolExecutor(2) as threads:
            remaining = iter(texts)
            ahead = [threads.submit(self._cut, one) for one in islice(remaining, 2)]
            while ahead:
                ahead += [threads.submit(self._cut, one) for one in islice(remaining, 1)]
                yield self._numbered(ahead.pop(0).result())

    def _cut(self, texts: pa.Array) -> _Cut:
        split = self._rules.pieces(texts)
        coded = split.flatten().dictionary_encode()
        occurrences = coded.indices.to_numpy()
        ends = pc.match_substring_regex(coded.dictionary, r"[.!?:…][\pP\d]*$").to_numpy(zero_copy_only=False)
        filled = pc.match_substring_regex(texts, r"[^\s\pZ]").to_numpy(zero_copy_only=False)
        return _Cut(coded.dictionary, occurrences, ends[occurrences], split.offsets.to_numpy(), filled)

    def _numbered(self, cut: _Cut) -> Batch:
        if len(self._pieces) > _MOST_REMEMBERED:
            self._forget()
        known = len(self._pieces)
        numbers = np.fromiter(map(self._pieces.__getitem__, cut.distinct.to_pylist()), np.int64, len(cut.distinct))
        words_in, lemma, number = self._rules.words_in, self._rules.lemma, self.spellings.__getitem__
        for piece in self._pieces.since(known):
            self._ids.extend(map(number, map(lemma, words_in(piece))))
            self._offsets.append(len(self._ids))
        offsets = np.frombuffer(self._offsets, np.int64)
        starts, sizes = offsets[numbers], offsets[numbers + 1] - offsets[numbers]
        before = np.zeros(len(cut.occurrences) + 1, np.int64)
        np.cumsum(sizes := sizes.take(cut.occurrences), out=before[1:])
        positions = np.repeat(starts.take(cut.occurrences) - before[:-1], sizes)
        positions += np.arange(before[-1])
        edges = before[cut.offsets]
        opening = np.zeros(before[-1] + 1, np.bool_)
        opening[edges] = opening[before[1:][cut.ends_sentence]] = True
        return Batch(np.frombuffer(self._ids, np.int32).take(positions), opening[:-1], np.diff(edges), cut.filled)

    def _forget(self) -> None:
        self._pieces = Numbering()
        self._ids = array("i")  # the spellings of all pieces, end to end
        self._offsets = array("q", [0])
