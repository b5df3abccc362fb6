"""Which of a corpus's words a model learns, and how often each survives subsampling."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.settings import CorpusSettings, SampleRule

_NOUNS_HAVE_CAPITALS = 0.2  # of the tokens


@dataclass(frozen=True)
class Vocabulary:
    corpus: Corpus
    settings: CorpusSettings

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        """The corpus id of the word in each row of a model."""
        return np.flatnonzero(~(self.too_rare | self.too_local | self.stop_words))

    # Why a word is left out, by corpus id. Each word has one reason at most.

    @cached_property
    def stop_words(self) -> NDArray[np.bool_]:
        if not self.settings.remove_stop_words:
            return np.zeros(len(self.corpus.counts), np.bool_)
        stop_words = self.corpus.stop_words
        return np.array([word.lower() in stop_words for word in self.corpus.words])

    @cached_property
    def too_rare(self) -> NDArray[np.bool_]:
        return (self.corpus.counts < self.settings.min_count) & ~self.stop_words

    @cached_property
    def too_local(self) -> NDArray[np.bool_]:
        return (self.corpus.document_counts < self.settings.min_documents) & ~(self.too_rare | self.stop_words)

    @cached_property
    def words(self) -> list[str]:
        words = self.corpus.words
        return [words[word_id] for word_id in self.ids.tolist()]

    @cached_property
    def spellings(self) -> list[str]:
        spellings = self.corpus.spellings
        return [spellings[word_id] for word_id in self.ids.tolist()]

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self.corpus.counts[self.ids]

    @cached_property
    def capitals(self) -> NDArray[np.float32]:
        return self.corpus.capitals[self.ids]

    @cached_property
    def keep_chances(self) -> NDArray[np.float64]:
        """The chance that one occurrence of each word is trained on. gensim follows word2vec's rule."""
        if not self.settings.sample:
            return np.ones(len(self))
        ratio = self.settings.sample * self.counts.sum() / self.counts
        added = ratio if self.settings.sample_rule is SampleRule.WORD2VEC else 0
        chances: NDArray[np.float64] = np.minimum(1, np.sqrt(ratio) + added)
        return chances

    def by_corpus_id(self, values: NDArray[Any]) -> NDArray[Any]:
        """Spread one value a row over all the corpus's ids, with 0 for the words left out."""
        spread = np.zeros(len(self.corpus.counts), values.dtype)
        spread[self.ids] = values
        return spread


def name_shares(counts: NDArray[np.int64], capitals: NDArray[np.float32]) -> NDArray[np.float32]:
    """How much of each word's use is as a name. Where nouns have capitals too, as in German, that can't be told."""
    return capitals if counts @ capitals / counts.sum() < _NOUNS_HAVE_CAPITALS else np.zeros_like(capitals)
