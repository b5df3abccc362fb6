"""One use of a word as a vector, made from the words around it.

A use has three *features*: the vectors of the words just before it, of those just after it, and of its wider
surroundings. Two linear maps are fitted to them on a sample of the corpus. One guesses the vector of the word that
stands there (Khodak et al.'s à la carte embeddings). The other keeps the directions that tell words apart best, by
canonical correlation. Senses differ as words do, so they lie apart in those directions too.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Places, surroundings
from w2v_core.analysis.weights import corpus_ids, word_weights
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.blending import Table, unit
from w2v_core.vectors.model import Model

_REACH = 25  # words on each side
_BESIDE = np.array([[1, 0, 0.35, 0], [0, 1, 0, 0.35]], np.float32)  # the weights of the nearest four, for each side
_FADING = 1 / (2 + np.arange(2 * _REACH, dtype=np.float32) // 2)
_AT_ONCE = 64  # uses
_SAMPLE = 80_000  # uses
_COMMON = 2000  # a word is drawn by the root of its count, up to this
_RARE = 20
_RIDGE = 0.01
_DIRECTIONS = 80
_BY_CORRELATION = 0.2  # the power of its squared correlation by which a direction is weighted


@dataclass(frozen=True, eq=False)
class Maps:
    common: Table  # (dim,): the mean unit vector, which all words share
    mean: Table  # (3 x dim,): of the features
    to_word: Table  # (3 x dim, dim)
    to_senses: Table  # (3 x dim, directions)


class Features:
    def __init__(self, model: Model, corpus: Corpus) -> None:
        self.model, self.corpus, self.ids = model, corpus, corpus_ids(model, corpus)
        self.rows = np.full(len(corpus.counts) + 1, -1)  # by corpus id; the last is for a place beyond the document
        self.rows[self.ids] = np.arange(len(model))
        self.weights = word_weights(model)

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [*self.model.folders, self.corpus.folder]

    def of(self, places: Places, common: Table) -> Table:
        """(places, 3 x dim). The word itself is left out, where it comes again nearby."""
        return self._around(surroundings(self.corpus, places, _REACH), self.corpus.ids[places.starts], common)

    def of_sentence(self, ids: list[int], at: int, common: Table) -> Table:
        """(1, 3 x dim), for one word of a sentence that is not in the corpus. An unknown word is -1."""
        around = np.full((1, 2 * _REACH), -1, np.int32)
        for side, some in enumerate((ids[:at][::-1][:_REACH], ids[at + 1 :][:_REACH])):
            around[0, side : 2 * len(some) : 2] = some
        return self._around(around, np.array([ids[at]], np.int32), common)

    def _around(self, ids: NDArray[np.int32], itself: NDArray[np.int32], common: Table) -> Table:
        rows = self.rows[ids]
        known = (rows >= 0) & (ids != itself[:, None])
        weights = np.zeros((len(rows), 3, 2 * _REACH), np.float32)
        weights[:, :2, : _BESIDE.shape[1]], weights[:, 2] = _BESIDE, _FADING * self.weights[rows]
        weights *= known[:, None]
        sums = -weights.sum(2, keepdims=True) * common
        weights /= self.model.norms[rows][:, None]
        for some in (slice(at, at + _AT_ONCE) for at in range(0, len(rows), _AT_ONCE)):
            sums[some] += weights[some] @ self.model.vectors[rows[some]]
        return unit(sums).reshape(len(rows), -1)


def fitted_maps(features: Features) -> Maps:
    model, (rows, places) = features.model, _sample(features)
    common = np.asarray((1 / model.norms) @ model.vectors / len(model), np.float32)
    size = 3 * model.dim
    total, products = np.zeros(size + model.dim), np.zeros((size + model.dim, size + model.dim))
    batches = np.array_split(np.arange(len(rows)), len(rows) // 4096 + 1)

    def features_and_words(some: NDArray[np.intp]) -> Table:
        return np.hstack([features.of(places[some], common), model.unit_vectors(rows[some])])

    # After little training, all vectors point nearly the same way. Products in single precision would then lose their
    # covariance to rounding, so they are taken around a rough mean.
    centre = features_and_words(np.arange(0, len(rows), len(batches))).mean(0)
    for some in batches:
        both = features_and_words(some) - centre
        total += both.sum(0)
        products += both.T @ both
    offset = total / len(rows)
    mean = centre + offset
    covariance = products / len(rows) - np.outer(offset, offset)
    of_features, between = _steadied(covariance[:size, :size]), covariance[:size, size:]
    whitening = np.linalg.inv(np.linalg.cholesky(of_features))
    of_words = np.linalg.inv(np.linalg.cholesky(_steadied(covariance[size:, size:])))
    axes, correlations, _ = np.linalg.svd(whitening @ between @ of_words.T, full_matrices=False)
    to_senses = (whitening.T @ axes * correlations ** (2 * _BY_CORRELATION))[:, :_DIRECTIONS]
    maps = common, mean[:size], whitening.T @ whitening @ between, to_senses
    return Maps(*(one.astype(np.float32) for one in maps))


def _sample(features: Features) -> tuple[NDArray[np.intp], Places]:
    """Uses of words that have good vectors, with each one's row."""
    corpus, random = features.corpus, np.random.default_rng(0)
    counts = corpus.counts[features.ids]
    chances = np.minimum(counts, _COMMON) ** 0.5 * np.where(counts < _RARE, 0.01, 1) * (1 - 0.9 * features.model.names)
    rows = np.sort(random.choice(len(counts), min(_SAMPLE, 2 * corpus.tokens), p=chances / chances.sum()))
    starts = corpus.nth_places(features.ids[rows], random.integers(counts[rows])).astype(np.int64)
    return rows, Places.of(corpus, starts, starts + 1)


def _steadied(covariance: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(covariance + (_RIDGE * covariance.diagonal().mean() + 1e-9) * np.eye(len(covariance)))
