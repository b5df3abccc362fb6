"""Texts as numbered tokens, a batch at a time."""

from array import array
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, chain, islice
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
    occurrences: pa.Array  # their numbers
    starts: NDArray[np.int64]  # among the occurrences: of each text, of what follows the last, and then of sentences
    filled: NDArray[np.bool_]


class Numbering(dict[str, int]):
    """Strings, numbered as they first appear."""

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        return number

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
        ends = pc.match_substring_regex(coded.dictionary, r"[.!?:…][\pP\d]*$").to_numpy(zero_copy_only=False)
        filled = pc.match_substring_regex(texts, r"[^\s\pZ]").to_numpy(zero_copy_only=False)
        fewer = self._rules.trimmed(coded.dictionary).dictionary_encode()
        occurrences, ends = fewer.indices.take(coded.indices), np.flatnonzero(ends.take(coded.indices.to_numpy()))
        return _Cut(fewer.dictionary, occurrences, np.concatenate([split.offsets.to_numpy(), ends + 1]), filled)

    def _numbered(self, cut: _Cut) -> Batch:
        if len(self._pieces) > _MOST_REMEMBERED:
            self._forget()
        known = len(self._pieces)
        numbers = np.fromiter(map(self._pieces.__getitem__, cut.distinct.to_pylist()), np.int64, len(cut.distinct))
        found = list(map(self._rules.words_in, self._pieces.since(known)))
        self._offsets.extend(accumulate(map(len, found), initial=self._offsets.pop()))
        self._ids.extend(map(self.spellings.__getitem__, map(self._rules.lemma, chain.from_iterable(found))))
        of_pieces = pa.ListArray.from_arrays(np.frombuffer(self._offsets, np.int32), np.frombuffer(self._ids, np.int32))
        tokens = of_pieces.take(numbers).take(cut.occurrences)
        starts = tokens.offsets.to_numpy().take(cut.starts)
        opening = np.zeros(len(tokens.values) + 1, np.bool_)
        opening[starts] = True
        lengths = np.diff(starts[: len(cut.filled) + 1]).astype(np.int64)
        return Batch(np.array(tokens.values), opening[:-1], lengths, cut.filled)

    def _forget(self) -> None:
        self._pieces = Numbering()
        self._ids = array("i")  # the spellings of all pieces, end to end
        self._offsets = array("i", [0])
