"""What a column of the table says of each word, for colouring a map."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.documents import token_matrices
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.grouping import Grouping, Labels

_CHANCE = 0.001  # that a word is given to any group by luck
_FALSE_SHARE = 0.01  # of all the words that are given to one. With no real groups, that leaves none.
_TIMES_AS_OFTEN = 1.5  # as in the rest of the text


def mean_numbers(corpus: Corpus, numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each word id, the mean over the documents that hold it; NaN if none has a number. Copies count once."""
    counted = np.isfinite(numbers) & corpus.is_original
    values, totals = np.column_stack([np.where(counted, numbers, 0), counted]), np.zeros((len(corpus.counts), 2))
    for documents, matrix in _counts(corpus):
        totals += matrix.sign().T @ values[documents]
    return np.where(totals[:, 1] > 0, totals[:, 0] / totals[:, 1].clip(1), np.nan)


def keenest_groups(corpus: Corpus, groups: Grouping, most: int) -> Labels:
    """For each word id, which of the first groups uses it most for its size; -1 unless one clearly does.

    The uses in one document are not separate trials, so a word counts as having only its effective number of them.
    """
    from scipy.special import betainc

    from w2v_core.analysis.groups.use_test import q_values  # loads SciPy, which the first picture doesn't need

    labels, most = groups.without_copies(corpus).labels, min(most, len(groups.names))
    member = np.column_stack([labels[:, None] == np.arange(most), labels >= 0]).astype(np.float64)
    counts, squares = np.zeros((len(corpus.counts), most + 1)), np.zeros(len(corpus.counts))
    for documents, matrix in _counts(corpus):
        counts += matrix.T @ member[documents]
        squares += matrix.power(2).T @ member[documents, -1]
    own, everywhere = counts[:, :-1], counts[:, -1:].clip(1)
    expected, shares = (own.sum(0) / counts[:, -1].sum().clip(1)).clip(1e-12, 1 - 1e-12), own / everywhere
    trials = everywhere**2 / squares[:, None].clip(1)
    by_luck = betainc((shares * trials).clip(1e-12), (1 - shares) * trials + 1, expected)  # the binomial's tail
    found = q_values(by_luck.ravel()).reshape(by_luck.shape) < _FALSE_SHARE
    clear = found & (by_luck < _CHANCE / most) & (shares / expected >= _TIMES_AS_OFTEN * (1 - shares) / (1 - expected))
    return np.where(clear.any(1), (clear * shares / expected).argmax(1), -1)


def _counts(corpus: Corpus) -> Iterator[tuple[slice, Any]]:
    for documents, tokens in token_matrices(corpus):
        counts = tokens.tocsc()  # in which a word's tokens in one document are side by side
        counts.sum_duplicates()
        yield documents, counts
