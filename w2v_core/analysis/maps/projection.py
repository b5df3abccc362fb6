"""Laying words out in two or three dimensions, and how far to trust the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import nearest_rows
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.tsne import tsne
from w2v_core.analysis.neighbours import nearest
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

FEWEST_WORDS = 4
MOST_WORDS = 3000
TRUSTED_NEIGHBOURS = 10
_BESIDE = 0.015  # of the map


class MapMethod(StrEnum):
    TSNE = "tsne"
    PCA = "pca"


@dataclass(frozen=True)
class Method:
    name: MapMethod = MapMethod.TSNE
    dims: int = 2
    perplexity: float = 30
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Projection:
    words: list[str]
    points: NDArray[np.float64]  # (words, dims)
    perplexity: float | None  # as used: lower than asked when there are few words
    trustworthiness: float | None


def frequent_words(model: Model, count: int, listing: Listing, *, stop_words: bool) -> list[str]:
    listed = compress(model.words, listing.asked_for(model))
    return list(islice((word for word in listed if stop_words or word.lower() not in model.stop_words), count))


def neighbourhoods(model: Model, words: Sequence[str], each: int, listing: Listing) -> list[str]:
    """The words, then their nearest neighbours, then their second nearest, and so on."""
    lists = [nearest(model, word, each, listing) for word in words]
    ranked = (one.word for rank in zip_longest(*lists) for one in rank if one)
    return list(dict.fromkeys([*words, *ranked]))


def check_enough(words: int) -> None:
    if words < FEWEST_WORDS:
        raise UserError(f"A map needs at least {FEWEST_WORDS} words, and there are {words}. Choose more words.")


def project(
    model: Model, words: Sequence[str], method: Method, on_progress: Callable[[float], object] = lambda share: None
) -> Projection:
    check_enough(len(words))
    unit = model.units_of(words)  # Euclidean distance then ranks as cosine does
    perplexity = None
    if method.name == MapMethod.PCA:
        points = principal_axes(unit, method.dims)
    else:
        perplexity = min(method.perplexity, max(1, (len(words) - 1) // 3))  # t-SNE looks at 3 x perplexity neighbours
        # From PCA's layout every seed would give the same map, so only seed 0 starts there.
        start = np.random.default_rng(method.seed).normal(size=(len(unit), 2)) if method.seed else principal_axes(unit)
        graph = nearest_rows(unit, int(3 * perplexity))
        points = tsne(graph, start, perplexity, lambda share, _: on_progress(share))
    return Projection(list(words), points, perplexity, trustworthiness(unit, points))


def trustworthiness(unit: NDArray[np.float32], points: NDArray[np.float64]) -> float:
    """Of a large map, that of an even sample: the measure takes memory for every pair."""
    from sklearn import manifold

    some = slice(None, None, -(-len(unit) // MOST_WORDS))
    k = min(TRUSTED_NEIGHBOURS, (len(unit) - 1) // 2)
    return float(manifold.trustworthiness(unit[some], points[some], n_neighbors=k))


def placed(model: Model, projection: Projection, words: Sequence[str]) -> NDArray[np.float64]:
    """Each word's point. One that is not on the map goes beside the drawn word most like it, so that nothing moves.

    One that the model lacks goes where the mean of the others would.
    """
    drawn, known = model.units_of(projection.words), np.array([word in model for word in words], np.bool_)
    vectors = np.empty((len(words), model.dim), np.float32)
    vectors[known] = model.units_of(word for word in words if word in model)
    vectors[~known] = vectors[known].sum(0)
    hosts = (vectors @ drawn.T).argmax(1)
    points: NDArray[np.float64] = projection.points[hosts]
    for at, word in enumerate(words):
        if word in projection.words:
            points[at] = projection.points[projection.words.index(word)]
        else:
            points[at, :2] += _BESIDE * np.ptp(projection.points[:, :2], axis=0) * [np.cos(at), np.sin(at)]
    return points


def principal_axes(
    points: NDArray[np.floating], dims: int = 2, weights: Sequence[float] | None = None, every: int = 1
) -> NDArray[np.float64]:
    """PCA: a straight projection, so parallel lines stay parallel. Spare axes are zero.

    The axes may be found from only `every` so-manyth point.
    """
    middle = np.average(points[::every], 0, weights)
    centred = points[::every].astype(np.float64) - middle
    axes = np.linalg.eigh(centred.T * (1 if weights is None else np.array(weights)) @ centred)[1][:, ::-1][:, :dims]
    axes = axes * np.sign(axes[np.abs(axes).argmax(0), np.arange(axes.shape[1])])  # the same way up on any machine
    return np.pad(points @ axes - middle @ axes, ((0, 0), (0, dims - axes.shape[1])))
