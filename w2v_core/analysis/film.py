"""A run's snapshots as the frames of a film."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.neighbours import highest
from w2v_core.vectors.model import Model

_RIDGE = 0.001


def steady_frames(snapshots: NDArray[np.floating], last: NDArray[np.float64]) -> NDArray[np.float64]:
    """Some words' snapshots (frames, words, dim) as points (frames, words, 2).

    Every frame goes through one straight projection, so whatever moves is the vectors' doing. It is the one that
    brings the final snapshot nearest to the layout `last`. Each frame is centred and its vectors are scaled to one
    length: early on they all share one direction, which would hide how they differ.
    """
    centred = snapshots.astype(np.float64) - snapshots.mean(1, keepdims=True, dtype=np.float64)
    unit = centred / np.linalg.norm(centred, axis=2, keepdims=True).clip(1e-12)
    final, target = unit[-1], last - last.mean(0)
    spread = final.T @ final
    projection = np.linalg.solve(spread + (_RIDGE * spread.trace() + 1e-12) * np.eye(len(spread)), final.T @ target)
    frames: NDArray[np.float64] = unit @ projection
    return frames


def neighbours_over_time(
    snapshots: NDArray[np.floating], model: Model, row: int, k: int, listing: Listing
) -> list[list[str]]:
    """Among the words that the snapshots hold, which are unit vectors of the model's first rows."""
    lists, floor = [], listing.floor(model, [row], k)
    for snapshot in snapshots:
        unit = np.nan_to_num(snapshot.astype(np.float32))
        cosines = listing.hide(model, unit @ unit[row], floor)
        cosines[row] = -np.inf
        lists.append([model.words[at] for at in highest(cosines, k)])
    return lists
