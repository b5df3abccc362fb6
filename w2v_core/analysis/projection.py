"""Laying words out on a plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.corpus.stopwords import STOP_WORDS
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

FEWEST_WORDS = 4
_ONE_THREAD_WORDS = 1000


@dataclass(frozen=True)
class Projection:
    words: list[str]
    points: NDArray[np.float32]  # (words, 2)
    perplexity: float  # as used: lower than asked when there are few words


def frequent_words(model: Model, count: int, *, stop_words: bool) -> list[str]:
    return list(islice((word for word in model.words if stop_words or word.lower() not in STOP_WORDS), count))


def principal_axes(
    points: NDArray[np.floating], dims: int = 2, weights: Sequence[float] | None = None
) -> NDArray[np.float64]:
    """PCA: a straight projection, so parallel lines stay parallel. Spare axes are zero."""
    centred = points.astype(np.float64) - np.average(points, 0, weights)
    axes = np.linalg.eigh(centred.T * (1 if weights is None else np.array(weights)) @ centred)[1][:, ::-1][:, :dims]
    axes = axes * np.sign(axes[np.abs(axes).argmax(0), np.arange(axes.shape[1])])  # the same way up on any machine
    return np.pad(centred @ axes, ((0, 0), (0, dims - axes.shape[1])))


def tsne(model: Model, words: Sequence[str], perplexity: float) -> Projection:
    from sklearn.manifold import TSNE

    if len(words) < FEWEST_WORDS:
        raise UserError(
            f"A map needs at least {FEWEST_WORDS} words, and there are {len(words)}. "
            "Show the stop words too, or train on more text."
        )
    unit = model.unit_vectors([model.rows[word] for word in words])  # Euclidean distance then ranks as cosine does
    perplexity = min(perplexity, max(1, (len(words) - 1) // 3))  # t-SNE looks at 3 x perplexity neighbours
    start = "pca" if model.dim > 1 and unit.std(axis=0).any() else "random"
    # More threads gain little on a small map, and while a run trains they mostly wait for each other.
    with threadpool_limits(1 if len(words) <= _ONE_THREAD_WORDS else None):
        points = TSNE(perplexity=perplexity, init=start, random_state=0).fit_transform(unit)
    return Projection(list(words), points, perplexity)
