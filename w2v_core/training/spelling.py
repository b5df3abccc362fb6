"""What a word's letters tell about its vector: a ridge regression from character n-grams, after training."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array

from w2v_core.corpus.vocabulary import Vocabulary, name_shares
from w2v_core.corpus.words.grams import grams_of
from w2v_core.training.blending import Table, centred, unit

_NOISE = (0.5, 20)  # a + b / count: a rare word's vector is trusted less
_NAMES_GET = 0.35  # of the move. Paris is no parish.
_STEPS = 14
_COLUMNS = 32  # solved at once
_CHANCE_ERRORS = 4
_LEAST_LIKENESS = 0.02


class Speller:
    def __init__(self, vocabulary: Vocabulary, vectors: Table, weight: float) -> None:
        self._vocabulary, self._weight, self.vectors = vocabulary, weight, centred(vectors)

    def tells_anything(self) -> bool:
        """Are words that follow each other in the alphabet more alike than chance? Ids and codes are not."""
        words = self._vocabulary.words
        ordered = self.vectors[sorted(range(len(words)), key=lambda row: words[row].lower())]
        cosines = np.einsum("ij,ij->i", ordered[:-1], ordered[1:])
        return bool(cosines.mean() > max(_LEAST_LIKENESS, _CHANCE_ERRORS * cosines.std() / len(cosines) ** 0.5))

    def run(self) -> Iterator[float]:
        """Yields the share done. `vectors` changes when it ends."""
        counts, features = self._vocabulary.counts, _features(self._vocabulary.words)
        noise = (_NOISE[0] + _NOISE[1] / counts[:, None]).astype(np.float32)
        parts = np.array_split(self.vectors, -(-self.vectors.shape[1] // _COLUMNS), axis=1)
        fits: list[Table] = []
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            for fit in threads.map(lambda part: _fit(features, part, noise), parts):
                fits.append(fit)
                yield len(fits) / (len(parts) + 1)
        weights = self._weight * (1 - (1 - _NAMES_GET) * name_shares(counts, self._vocabulary.capitals))
        self.vectors = unit(self.vectors + weights[:, None].astype(np.float32) * np.hstack(fits))


def _features(words: Sequence[str]) -> Any:
    """(words, n-grams), with rows of length 1. A rare n-gram counts more, and one that only one word has not at all."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(gram, len(numbers)) for gram in grams_of(word)] for word in words]
    columns, edges = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    users = np.bincount(columns)
    rarity = np.log(len(words) / users).astype(np.float32)
    features = csr_array((rarity[columns], columns, edges))[:, np.flatnonzero(users > 1)]
    return csr_array(features / np.sqrt((features * features).sum(1)).clip(1e-6)[:, None])


def _fit(features: Any, targets: Table, noise: Table) -> Table:
    """K (K + noise)^-1 targets for K = features features', by conjugate gradients. SciPy's takes only one column."""
    fit, left = np.zeros(targets.shape, np.float32), targets.copy()
    direction = left / (1 + noise)
    size = (left * direction).sum(0)
    for _ in range(_STEPS):
        spelled = features @ (features.T @ direction)
        change = spelled + noise * direction
        step = size / (direction * change).sum(0).clip(1e-20)
        fit += step * spelled
        left -= step * change
        steepest, before = left / (1 + noise), size
        size = (left * steepest).sum(0)
        direction = steepest + size / before.clip(1e-20) * direction
    return fit
