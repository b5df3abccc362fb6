"""A vector for a document, or for a few words: the weighted mean of its words' vectors, less that of the whole text.

Documents' vectors are never stored, since millions would take gigabytes. A document's product with a direction is the
sum of its words' products, so only their lengths are needed.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.weights import corpus_ids, rarity, word_weights
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.blending import Table, unit
from w2v_core.vectors.model import Model

_TOKENS_AT_ONCE = 1 << 21
_NUMBERS_AT_ONCE = 1 << 23


class DocumentVectors:
    def __init__(self, model: Model, corpus: Corpus) -> None:
        self._model, self._corpus = model, corpus
        self._ids, self._weights = corpus_ids(model, corpus), word_weights(model)
        shares = (self._weights * corpus.counts[self._ids]).astype(np.float32)
        self._common = (shares / shares.sum() / model.norms) @ model.vectors

    def lengths(self) -> NDArray[np.float32]:
        """Infinite for a document with no word of the model's, which is then near nothing."""
        lengths = np.concatenate([np.linalg.norm(sums, axis=1) for sums in self._sums(self._terms())])
        return np.where(lengths > 0, lengths, np.inf).astype(np.float32)

    def products(self, direction: Table) -> NDArray[np.float32]:
        of_words = (self._model.vectors @ direction / self._model.norms - self._common @ direction) * self._weights
        return np.concatenate(list(self._sums(self._by_id(of_words[:, None])))).ravel()

    def of_words(self, words: Sequence[str]) -> Table:
        rows = [self._model.rows[word] for word in words]
        return self._direction(rows, rarity(self._model)[rows])  # a name that is typed is meant

    def of_document(self, document: int) -> Table:
        counts = np.bincount(self._corpus.document(document), minlength=len(self._corpus.counts))[self._ids]
        rows = np.flatnonzero(counts)
        return self._direction(rows.tolist(), (counts * self._weights)[rows].astype(np.float32))

    def of_documents(self, documents: NDArray[np.intp]) -> Table:
        """These are in rising order. One with no word of the model's gets zeros."""
        terms, wanted = self._terms(), np.zeros(self._corpus.documents, np.bool_)
        wanted[documents] = True
        return unit(np.vstack([tokens[wanted[some]] @ terms for some, tokens in token_matrices(self._corpus)]))

    def _direction(self, rows: list[int], weights: NDArray[np.float32]) -> Table:
        return unit(weights @ (self._model.unit_vectors(rows) - self._common))

    def _by_id(self, of_rows: Table) -> Table:
        table = np.zeros((len(self._corpus.counts), of_rows.shape[1]), np.float32)
        table[self._ids] = of_rows
        return table

    def _terms(self) -> Table:
        """What each word id adds to a document's vector."""
        return self._by_id((self._model.unit_vectors(slice(None)) - self._common) * self._weights[:, None])

    def _sums(self, table: Table) -> Iterator[Any]:
        """Of the rows of each document's tokens, for some documents at a time."""
        return (tokens @ table for _, tokens in token_matrices(self._corpus, table.shape[1]))


def token_matrices(corpus: Corpus, width: int = 1) -> Iterator[tuple[slice, Any]]:
    """Some documents at a time, as sparse rows with a 1 for each token, to be multiplied by a table of this `width`."""
    from scipy.sparse import csr_array

    step = max(1, min(corpus.documents * _TOKENS_AT_ONCE // corpus.tokens, _NUMBERS_AT_ONCE // width))
    for first in range(0, corpus.documents, step):
        edges = corpus.offsets[first : first + step + 1]
        ids, edges = corpus.ids[edges[0] : edges[-1]], (edges - edges[0]).astype(np.int32)
        shape = len(edges) - 1, len(corpus.counts)
        yield slice(first, first + step), csr_array((np.ones(len(ids), np.float32), ids, edges), shape)
