"""Which of a corpus's words a model learns, and how often each survives subsampling."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus


@dataclass(frozen=True)
class Vocabulary:
    corpus: Corpus
    min_count: int

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        """The corpus id of the word in each row of a model."""
        return np.flatnonzero(self.corpus.counts >= self.min_count)

    @cached_property
    def words(self) -> list[str]:
        words = self.corpus.words
        return [words[word_id] for word_id in self.ids.tolist()]

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self.corpus.counts[self.ids]

    def keep_chances(self, sample: float) -> NDArray[np.float64]:
        """The chance that one occurrence of each word is trained on, by the formula in word2vec.c and gensim."""
        if not sample:
            return np.ones(len(self))
        ratio = sample * self.counts.sum() / self.counts
        chances: NDArray[np.float64] = np.minimum(1, np.sqrt(ratio) + ratio)
        return chances

    def by_corpus_id(self, values: NDArray[Any]) -> NDArray[Any]:
        """Spread one value a row over all the corpus's ids, with 0 for the words left out."""
        spread = np.zeros(len(self.corpus.counts), values.dtype)
        spread[self.ids] = values
        return spread
