"""The surroundings of a word's use as a short vector, from counts alone.

A trained model's vectors can't serve. Those of one group's model fit that group better, which would pass for a
difference, and any model's change with its seed. These depend on the text only, and know nothing of any groups.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from w2v_core.analysis.concordance import Numbers, Places, surroundings
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import name_shares
from w2v_core.training.blending import Table, unit

DIRECTIONS = 64
_REACH = 4  # words on each side
# A use has three kinds of context: any word in reach, fading with distance; the word before; and the word after.
_PLACES = [*range(2 * _REACH), 0, 1]
_KINDS = np.array([0] * 2 * _REACH + [1, 2], np.int32)
_WEIGHTS = np.array([*(2 / (2 + at // 2) for at in range(2 * _REACH)), 1, 1], np.float32)
_CONTEXTS = 10_000  # the most frequent words; one more number stands for any other, or none
_FITTED_WORDS, _FITTED_USES = 3000, 600
_SMOOTHING = 3e-3


class Space:
    def __init__(self, corpus: Corpus, table: Table) -> None:
        self.corpus, self._table = corpus, table

    def points(self, several: Sequence[Places]) -> list[Table]:
        """For each of several words, the mean surroundings of its uses in each of its documents."""
        counts = [places.by_document()[1] for places in several]
        contexts = _contexts(self.corpus, Places.end_to_end(several), np.concatenate(counts))
        return np.split(contexts @ self._table, np.cumsum(list(map(len, counts)))[:-1])


def fitted_table(corpus: Corpus) -> Table:
    """Each context's place along the main directions of a table of words by how surprising their contexts are."""
    ids = frequent_ids(corpus, corpus.counts * (corpus.document_counts >= 10), _FITTED_WORDS)
    ids = ids or list(range(min(_FITTED_WORDS, len(corpus.counts))))
    several = [Places.of_word(corpus, word_id, _FITTED_USES) for word_id in ids]
    sizes = np.array(list(map(len, several)))
    counts = _contexts(corpus, Places.end_to_end(several), sizes).tocsc()
    counts.sum_duplicates()  # by column they are in order already, which spares a sort
    counts = counts.tocsr()
    counts.data *= sizes.repeat(np.diff(counts.indptr))
    counts.data[counts.indices % (size := counts.shape[1] // 3) == size - 1] = 0
    of_words, of_contexts = counts.sum(1).clip(1), counts.sum(0).clip(1)
    expected = np.repeat(of_words, np.diff(counts.indptr)) * of_contexts[counts.indices] / of_words.sum()
    counts.data = np.log1p(counts.data / expected / 2).astype(np.float32)
    table = unit(_main_directions(counts)) * (of_contexts >= 3)[:, None]
    names = name_shares(corpus.counts, corpus.capitals)
    weights = _SMOOTHING / (_SMOOTHING + corpus.counts / corpus.tokens) * (1 - 0.9 * names)
    table[: size - 1] *= weights[: size - 1, None]
    return np.ascontiguousarray(table, np.float32)


def frequent_ids(corpus: Corpus, counts: Numbers, most: int) -> list[int]:
    """By these `counts`, of words that have any. Stop words are left out."""
    ids = np.argsort(-counts, kind="stable")[: min(most + 4 * len(corpus.stop_words), np.count_nonzero(counts))]
    return [at for at in ids.tolist() if corpus.words[at].lower() not in corpus.stop_words][:most]


def _contexts(corpus: Corpus, places: Places, counts: Numbers) -> Any:
    """A sparse row for each run of so many places: the mean of their contexts."""
    size, around = min(_CONTEXTS, len(corpus.counts)), surroundings(corpus, places, _REACH)
    around[around == corpus.ids[places.starts, None]] = size
    columns = np.minimum(around.view(np.uint32), size).view(np.int32).take(_PLACES, 1) + _KINDS * np.int32(size + 1)
    weights = np.outer((1 / counts).astype(np.float32).repeat(counts), _WEIGHTS)
    edges = np.append(0, counts.cumsum() * len(_PLACES)).astype(np.int32)
    return csr_array((weights.ravel(), columns.ravel(), edges), (len(counts), 3 * (size + 1)))


def _main_directions(matrix: Any) -> Table:
    """Its centred rows' first right singular vectors, each times the root of its value, by Halko et al.'s method."""
    basis = np.random.default_rng(0).normal(size=(matrix.shape[0], DIRECTIONS + 16)).astype(np.float32)
    for _ in range(2):
        basis = matrix @ (matrix.T @ (basis - basis.mean(0)))
        basis = np.linalg.qr(basis - basis.mean(0))[0]
    across = matrix.T @ (basis - basis.mean(0))
    squares, axes = np.linalg.eigh(across.T @ across)
    directions: Table = across @ (axes / squares.clip(1e-4 * squares.max() + 1e-12) ** 0.25)[:, -DIRECTIONS:]
    return directions
