"""A vector for a document, or for a few words: the weighted mean of its words' vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.vectors.model import Model

_SMOOTHING = 1e-3
_NOUNS_HAVE_CAPITALS = 0.2  # of the tokens, as in German
_TOKENS_AT_ONCE = 1 << 22


def word_weights(model: Model) -> NDArray[np.float32]:
    """a / (a + frequency), so that common words count little. So do names: a Tom in each makes no two films alike."""
    assert model.counts is not None and model.capitals is not None
    weights = _rarity(model.counts)
    if model.counts @ model.capitals / model.counts.sum() < _NOUNS_HAVE_CAPITALS:
        weights *= 1 - 0.9 * model.capitals
    return np.asarray(weights, np.float32)


def document_vectors(model: Model, corpus: Corpus) -> NDArray[np.float32]:
    """(documents + 1, dim). Unit vectors, after taking away the last row: what all the documents have in common."""
    sums, totals = weighted_sums(model, corpus, word_weights(model))
    common = sums.sum(0) / max(totals.sum(), 1e-12)
    centred = sums - totals[:, None] * common
    return np.vstack([centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-12), common], dtype=np.float32)


def weighted_sums(
    model: Model, corpus: Corpus, weights: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each document, the weighted sum of the model's unit vectors of its words, and the sum of the weights."""
    from scipy.sparse import csr_array

    rows = np.array([model.rows.get(word, -1) for word in corpus.words])
    known = np.flatnonzero(rows >= 0)
    table = np.zeros((len(rows), model.dim + 1), np.float32)
    table[known] = np.hstack([model.unit_vectors(rows[known]), np.ones((len(known), 1))]) * weights[rows[known], None]
    parts, step = [], max(1, corpus.documents * _TOKENS_AT_ONCE // corpus.tokens)
    for first in range(0, corpus.documents, step):
        edges = corpus.offsets[first : first + step + 1]
        ids = corpus.ids[edges[0] : edges[-1]]
        parts.append(
            csr_array((np.ones(len(ids), np.float32), ids, edges - edges[0]), (len(edges) - 1, len(rows))) @ table
        )
    both = np.vstack(parts)
    return both[:, :-1], both[:, -1]


def query_vector(model: Model, words: Sequence[str], common: NDArray[np.float32]) -> NDArray[np.float32]:
    rows = [model.rows[word] for word in words]
    assert model.counts is not None
    weights = _rarity(model.counts)[rows]  # a name that is typed is meant
    vector = np.average(model.unit_vectors(rows), 0, weights) - common
    return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


def _rarity(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.asarray(_SMOOTHING / (_SMOOTHING + counts / counts.sum()))
