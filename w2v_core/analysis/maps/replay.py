"""A run's snapshots as the frames of a replay."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import nearest_rows
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.tsne import Points
from w2v_core.analysis.neighbours import Neighbours, highest, neighbour
from w2v_core.training.blending import Table, centred
from w2v_core.vectors.model import Model

_PULLING = 8  # neighbours


def table_of(snapshot: NDArray[np.floating]) -> Table:
    """A run that diverged leaves numbers that are not finite."""
    return np.nan_to_num(snapshot.astype(np.float32), posinf=0, neginf=0)


def drifting_frames(snapshots: NDArray[np.floating], last: Points) -> Points:
    """Snapshots (frames, words, dim) as points (frames, words, 2) that end in the layout `last`.

    A word is drawn amid the final places of the words that are its neighbours at that moment. While those are random,
    it is near the middle. As far as they are its final ones, it moves on to its own place.
    """
    k = max(1, min(_PULLING, len(last) // 5))
    # Early on all vectors share one direction, which would hide how they differ.
    lists = np.stack([nearest_rows(centred(table_of(snapshot)), k).rows for snapshot in snapshots])
    amid, found = last[lists].mean(2), (lists[..., None] == lists[-1][:, None]).any(3).mean(2)
    frames: Points = amid + found[..., None] * (last - amid[-1])
    frames[1:-1] = (frames[:-2] + 2 * frames[1:-1] + frames[2:]) / 4  # or a word would jump with each new neighbour
    return frames


def neighbours_over_time(
    snapshots: NDArray[np.floating], model: Model, row: int, k: int, listing: Listing
) -> list[Neighbours]:
    """Among the words that the snapshots hold, which are unit vectors of the model's first rows."""
    lists, floor = [], listing.floor(model, [row], k)
    for unit in map(table_of, snapshots):
        cosines = listing.hide(model, unit @ unit[row], floor)
        cosines[row] = -np.inf
        lists.append(Neighbours((neighbour(model, at, cosines[at]) for at in highest(cosines, k)), floor))
    return lists
