"""A map of thousands of words or documents: where each lies, its true neighbours, and the regions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import Graph, nearest_rows
from w2v_core.analysis.maps.projection import principal_axes
from w2v_core.analysis.maps.regions import Namer, Regions, regions_of
from w2v_core.analysis.maps.tsne import OnFrame, Points, tsne
from w2v_core.training.blending import Table, centred

LISTED = 10  # neighbours of each point
_SPARE = 14  # more, from which most lists that leave some words out can be filled
_TAILS = 0.75
_SMALL = 1000  # points
_FOR_AXES = 5000  # points
_SHARE_OF_GRAPH, _SHARE_OF_TSNE = 0.45, 0.45  # of the time


@dataclass(frozen=True, eq=False)
class Atlas:
    points: Points
    graph: Graph
    regions: Regions
    kept: float  # see `kept_share`


def first_picture(vectors: Table) -> Points:
    """Their PCA, which takes no time, and from which t-SNE starts."""
    return principal_axes(vectors, every=-(-len(vectors) // _FOR_AXES))


def graph_of(vectors: Table) -> Graph:
    return nearest_rows(vectors, min(LISTED + _SPARE, len(vectors) - 1))


def atlas_of(
    vectors: Table, graph: Graph, start: Points, name: Namer, on_frame: OnFrame = lambda share, points: None
) -> Atlas:
    """The `vectors` are of unit length."""
    # A small map would fall apart into specks, so there each point keeps a hold on more of the others.
    near, held, tails = (graph, 0.6, 1) if len(vectors) <= _SMALL else (graph.first(LISTED), 0.9, _TAILS)
    points = tsne(
        near,
        start,
        held * near.rows.shape[1],
        lambda share, points: on_frame(_SHARE_OF_GRAPH + _SHARE_OF_TSNE * share, points),
        tails,
    )
    return Atlas(points, graph, regions_of(points, centred(vectors), name), kept_share(points, graph.rows))


def kept_share(points: Points, neighbours: NDArray[np.int32]) -> float:
    """Of each point's ten true neighbours, the share that are among its ten nearest on the map."""
    from scipy.spatial import KDTree

    k = min(LISTED, neighbours.shape[1])
    nearest = KDTree(points).query(points, k + 1)[1]
    return float((neighbours[:, :k, None] == nearest[:, None]).any(2).mean())
