"""What the corpus settings remove."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.vocabulary import Vocabulary

_LISTED = 4


class Removed(NamedTuple):
    words: int
    tokens: int
    examples: list[str]  # the most frequent


@dataclass(frozen=True)
class Removals:
    too_rare: Removed
    too_local: Removed
    stop_words: Removed
    thinned: Removed  # its tokens are those expected to be skipped in one epoch
    kept_shares: list[float]  # of the examples of thinned words
    trained_tokens: int  # expected in one epoch


def removals(vocabulary: Vocabulary) -> Removals:
    corpus, chances = vocabulary.corpus, vocabulary.keep_chances

    def removed(ids: NDArray[np.intp], tokens: float, step: int = 1) -> Removed:
        return Removed(len(ids), round(tokens), [corpus.words[word_id] for word_id in ids[::step][:_LISTED]])

    def dropped(which: NDArray[np.bool_], step: int = 1) -> Removed:
        return removed(np.flatnonzero(which), int(corpus.counts[which].sum()), step)

    thinned = np.flatnonzero(chances < 1)
    return Removals(
        # Equally rare words stand alphabetically, so the first few would all start with "a".
        too_rare=dropped(vocabulary.too_rare, int(vocabulary.too_rare.sum()) // 50 + 1),
        too_local=dropped(vocabulary.too_local),
        stop_words=dropped(vocabulary.stop_words),
        thinned=removed(vocabulary.ids[thinned], float(vocabulary.counts @ (1 - chances))),
        kept_shares=chances[thinned[:_LISTED]].tolist(),
        trained_tokens=round(float(vocabulary.counts @ chances)),
    )
