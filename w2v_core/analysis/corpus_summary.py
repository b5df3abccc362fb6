"""What the minimum count and subsampling do to a corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.corpus.vocabulary import Vocabulary

_LISTED = 4


class Thinned(NamedTuple):
    word: str
    occurrences: int
    kept_share: float


@dataclass(frozen=True)
class Removals:
    dropped_words: int
    dropped_tokens: int
    dropped_examples: list[str]  # spread over the more frequent of them
    thinned_words: int
    thinned_tokens: int  # expected in one epoch
    thinned_examples: list[Thinned]
    trained_tokens: int  # expected in one epoch


def removals(vocabulary: Vocabulary, sample: float) -> Removals:
    corpus, chances = vocabulary.corpus, vocabulary.keep_chances(sample)
    dropped = np.delete(np.arange(len(corpus.counts)), vocabulary.ids)
    thinned = np.flatnonzero(chances < 1)
    kept, trained = int(vocabulary.counts.sum()), round(float(vocabulary.counts @ chances))
    return Removals(
        dropped_words=len(dropped),
        dropped_tokens=corpus.tokens - kept,
        dropped_examples=[corpus.words[word_id] for word_id in dropped[:: len(dropped) // (4 * _LISTED) + 1][:_LISTED]],
        thinned_words=len(thinned),
        thinned_tokens=kept - trained,
        thinned_examples=[
            Thinned(vocabulary.words[row], int(vocabulary.counts[row]), float(chances[row]))
            for row in thinned[:_LISTED]
        ],
        trained_tokens=trained,
    )
