"""A large map as the data that the viewer takes. `viewer/scene.js` reads it."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.api import LargeMap, Neighbours, Replay
from w2v_core.ui.map.palettes import Colouring

Scene = dict[str, Any]

_OUTLIERS = 0.001  # on each side, may lie beyond the first view
_NO_COSINE = -128
_FEWEST_FOR_REGIONS = 300  # points; fewer have room for their own labels
_CAST_OF_A_REGION = 3


def scene(found: LargeMap, colouring: Colouring) -> Scene:
    index = "<u2" if len(found.labels) < 2**16 else "<u4"
    packed = {
        "labels": found.labels,
        "points": _packed(_fitted(found.points, found.points), "<f4"),
        "shown": _packed(found.shown, index),
        "share": found.share,
        "palette": colouring.palette,
        "colours": _packed(colouring.of_point, "u1"),
        "legend": colouring.legend,
        "regions": _regions(found, colouring),
        "method": method_of(found),
        "counts": _packed(found.counts, "<u4"),
        "floors": _packed(found.floors, "<u4"),
    }
    if (lists := found.lists) is not None:
        hundredths = np.where(np.isfinite(lists.cosines), (100 * lists.cosines.astype(float)).round(), _NO_COSINE)
        packed |= {"neighbours": _packed(lists.rows, index), "cosines": _packed(hundredths, "i1")}
    return packed


def replay_scene(replay: Replay, colouring: Colouring) -> Scene:
    """Its timeline is in frames, which are densest at the start of the run."""
    epochs, end = replay.epochs, replay.end
    stages = [replay.later_stages.get(at) for at in range(len(epochs))]
    losses = [(float(np.interp(epoch, epochs, range(len(epochs)))), loss) for epoch, loss in replay.losses]
    timeline = {"epochs": epochs, "stages": stages, "losses": [one for one in losses if np.isfinite(one[1])]}
    points = _packed(_fitted(replay.frames, end.points), "<f4")
    return scene(end, colouring) | {"points": points, "timeline": timeline, "cast": _cast(end)}


def answer(text: str, word: str, lists: Sequence[Neighbours], note: str = "") -> Scene:
    """To a search that the viewer could not answer itself. A replay has a list for each frame."""
    rows = [[[one.word, one.similarity, one.count] for one in found] for found in lists]
    return {"text": text, "word": word, "lists": rows, "floor": lists[-1].min_count, "note": note}


def method_of(found: LargeMap) -> str:
    kept = (
        "" if found.kept is None else f" Of ten true neighbours, {10 * found.kept:.1f} are among the ten nearest here."
    )
    return f"t-SNE, by cosine.{kept}"


def _regions(found: LargeMap, colouring: Colouring) -> list[Scene]:
    """Those whose names are drawn: not the hidden, not the fine ones that are unclear, and none on a small map."""
    if (regions := found.regions) is None or len(found.labels) < _FEWEST_FOR_REGIONS:
        return []
    sizes, shown = (
        np.bincount(regions.of_point[:, some].ravel(), minlength=len(regions.all))
        for some in (slice(None), found.shown)
    )
    hidden = {found.labels[row].lower() for row in np.setdiff1d(np.arange(len(found.labels)), found.shown)}
    return [
        {
            "level": region.level,
            "anchor": region.anchor,
            "words": words,
            "colour": colouring.palette[colouring.of_point[region.anchor]] if colouring.of_regions else None,
        }
        for region, size, left in zip(regions.all, sizes, shown, strict=True)
        if 2 * left > size and (region.clear or not region.level)
        if (words := [word for word in region.words if word == word.lower() or word.lower() not in hidden])
    ]


def _cast(end: LargeMap) -> list[int]:
    """The words whose labels travel with them: in each coarse region in turn, one that names a finer region."""
    assert end.regions is not None
    if len(end.labels) < _FEWEST_FOR_REGIONS:
        return list(end.shown.tolist())
    naming = {word.lower(): region.level for region in end.regions.all[::-1] for word in region.words}
    leading = {region.words[0].lower() for region in end.regions.all if region.clear}
    members: dict[int, list[int]] = {}
    for row in sorted(end.shown.tolist(), key=lambda row: end.labels[row].lower() not in leading):
        if naming.get(end.labels[row].lower()) != 0:
            members.setdefault(int(end.regions.of_point[0, row]), []).append(row)
    return [rows[at] for at in range(_CAST_OF_A_REGION) for rows in members.values() if at < len(rows)]


def _fitted(points: NDArray[np.float64], by: NDArray[np.float64]) -> NDArray[np.float64]:
    """So that `by` runs from -1 to 1 both ways."""
    low, high = np.quantile(by, [_OUTLIERS, 1 - _OUTLIERS], axis=0)
    fitted: NDArray[np.float64] = (2 * points - low - high) / (high - low).clip(1e-12)
    return fitted


def _packed(array: NDArray[Any] | None, kind: str) -> Scene | None:
    if array is None:
        return None
    return {"type": np.dtype(kind).name, "base64": b64encode(array.astype(kind).tobytes()).decode()}
