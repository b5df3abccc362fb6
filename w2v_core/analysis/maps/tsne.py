"""t-SNE, by openTSNE, on exact neighbours. docs/performance.md has the measurements behind these numbers."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import Graph

Points = NDArray[np.float64]
OnFrame = Callable[[float, Points], object]  # the share that is done, and the layout so far

_START_SPREAD = 1e-4
_STEPS_A_FRAME = 25
_FEW_POINTS = 500


class _Schedule(NamedTuple):
    gathering: int  # steps with exaggerated attraction, in which clusters form
    exaggeration: float
    spreading: int
    rate: float  # of the spreading, for each point
    options: dict[str, Any]  # of openTSNE's


_THOROUGH = _Schedule(250, 12, 500, 1, {"negative_gradient_method": "bh"})  # openTSNE's defaults
_QUICK = _Schedule(
    50, 6, 150, 2.5, {"negative_gradient_method": "fft", "n_interpolation_points": 2, "min_num_intervals": 10}
)


def tsne(graph: Graph, start: Points, perplexity: float, on_frame: OnFrame, tails: float = 1) -> Points:
    """`tails` under 1 are heavier than usual, which opens gaps between small clusters."""
    from openTSNE import TSNEEmbedding
    from openTSNE.affinity import PerplexityBasedNN
    from openTSNE.nearest_neighbors import PrecomputedNeighbors

    schedule = _THOROUGH if len(start) <= _FEW_POINTS else _QUICK
    distances = np.sqrt((2 - 2 * graph.cosines.astype(np.float64)).clip(0))
    affinities = PerplexityBasedNN(perplexity=perplexity, knn_index=PrecomputedNeighbors(graph.rows, distances))
    # Equal vectors would start on one spot, and never part.
    start = start / (start[:, 0].std() or 1) + np.random.default_rng(0).normal(0, 0.01, start.shape)
    layout = TSNEEmbedding(np.ascontiguousarray(start * _START_SPREAD), affinities, **schedule.options)
    gathering = {"exaggeration": schedule.exaggeration}
    spreading = {"dof": tails, "learning_rate": schedule.rate * len(start)}
    steps = schedule.gathering + schedule.spreading
    for done in range(0, steps, _STEPS_A_FRAME):
        layout.optimize(_STEPS_A_FRAME, inplace=True, **(gathering if done < schedule.gathering else spreading))
        on_frame((done + _STEPS_A_FRAME) / steps, np.array(layout))
    return np.array(layout)
