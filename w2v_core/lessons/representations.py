"""The same few words as one-hot vectors, as counts of their neighbours, and as learned vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.contexts import Occurrences
from w2v_core.corpus.corpus import Corpus
from w2v_core.vectors.model import Model


@dataclass(frozen=True, eq=False)
class Representation:
    rows: NDArray[np.float64]  # (words, size)

    @property
    def zeros(self) -> float:
        return float((self.rows == 0).mean())

    @property
    def cosines(self) -> dict[tuple[int, int], float]:
        unit = self.rows / np.linalg.norm(self.rows, axis=1, keepdims=True).clip(1e-12)
        return {(a, b): float(unit[a] @ unit[b]) for a, b in combinations(range(len(unit)), 2)}


def one_hot(model: Model, words: Sequence[str]) -> Representation:
    return Representation(np.array([np.arange(len(model.words)) == model.rows[word] for word in words], np.float64))


def counted(model: Model, corpus: Corpus, words: Sequence[str], window: int, *, weighted: bool) -> Representation:
    """How often each word of the vocabulary stands within `window`. `weighted` gives positive PMI instead."""
    columns = [corpus.word_ids[word] for word in model.words]
    counts = np.array([Occurrences(corpus, word, window).context_counts[columns] for word in words], np.float64)
    if not weighted:
        return Representation(counts)
    expected = counts.sum(1, keepdims=True).clip(1) * corpus.counts[columns] / corpus.counts[columns].sum()
    return Representation(np.log((counts / expected).clip(1)))


def learned(model: Model, words: Sequence[str]) -> Representation:
    return Representation(np.array([model[word] for word in words], np.float64))
