"""Finding the words that mostly occur together, by counting on their ids. The phrases are those of gensim's Phrases.

A candidate is two words with nothing but connectors between them: `new york`, `bank of america`.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

CONNECTORS = frozenset(
    ["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with", "without"]
)
# Normalised pointwise mutual information: 1 if two words only occur together, 0 if by chance. gensim's default
# score grows with the corpus, so that no one threshold would suit every file.
_THRESHOLD = 0.6
_FEWEST_OCCURRENCES = 10
_COUNTED_AT_ONCE = 30_000_000  # candidates; a longer text takes several passes

Ids = NDArray[np.int32]
Batch = tuple[Ids, NDArray[np.int64]]  # some documents' word ids, and their lengths


class _Candidates(NamedTuple):
    first: NDArray[np.intp]  # places in the batch
    last: NDArray[np.intp]
    keys: NDArray[np.uint64]  # a hash of each one's words


class Phrases:
    def __init__(self, batches: Callable[[], Iterable[Batch]], words: list[str], counts: NDArray[np.int64]) -> None:
        self._connects = np.array([word in CONNECTORS for word in words])
        self._common, self._counts, self._total = counts >= _FEWEST_OCCURRENCES, counts, int(counts.sum())
        self._codes = np.random.default_rng(0).integers(0, 2**64, (3, len(words)), np.uint64)
        passes, keys, times = self._total // _COUNTED_AT_ONCE + 1, [], []
        for share in range(passes):
            found = np.concatenate(
                [one[one % passes == share] for one in (self._candidates(*batch).keys for batch in batches())]
            )
            distinct, seen = np.unique(found, return_counts=True)
            keys.append(distinct[seen >= _FEWEST_OCCURRENCES])
            times.append(seen[seen >= _FEWEST_OCCURRENCES])
        self._keys, self._times = np.concatenate(keys), np.concatenate(times)

    def find(self, ids: Ids, lengths: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The first and last place of each phrase. Of two that share a word, the earlier is taken."""
        first, last, keys = self._candidates(ids, lengths)
        places = pc.index_in(keys, pa.array(self._keys)).fill_null(-1).to_numpy()
        first, last, together = first[places >= 0], last[places >= 0], self._times[places[places >= 0]] / self._total
        apart = self._counts[ids[first]] / self._total * (self._counts[ids[last]] / self._total)
        strong = np.log(together / apart) / -np.log(together) > _THRESHOLD
        first, last = first[strong], last[strong]
        order = np.arange(len(first))
        chain_start = np.maximum.accumulate(np.where(first != np.roll(last, 1), order, 0))
        taken = (order - chain_start) % 2 == 0
        return first[taken], last[taken]

    def _candidates(self, ids: Ids, lengths: NDArray[np.int64]) -> _Candidates:
        connects = self._connects[ids]
        places = np.flatnonzero(~connects)
        documents, common = (
            np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[places],
            self._common[ids[places]],
        )
        wanted = np.flatnonzero((documents[:-1] == documents[1:]) & common[:-1] & common[1:])
        first, last = places[wanted], places[wanted + 1]
        keys = self._codes[0][ids[first]] + self._codes[1][ids[last]]
        longer, step = np.flatnonzero(last - first > 1), 1
        while len(longer):
            keys[longer] = keys[longer] * np.uint64(0x9E3779B97F4A7C15) + self._codes[2][ids[first[longer] + step]]
            step += 1
            longer = longer[last[longer] - first[longer] > step]
        return _Candidates(first, last, keys)
