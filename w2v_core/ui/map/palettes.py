"""What the colours of a large map mean. They are of middling lightness, to show on light and dark themes alike."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from plotly.colors import hex_to_rgb

from w2v_core.api import LargeMap, Numbers, Values
from w2v_core.ui import colours

_NONE = "#8c8c8c30"
_STEPS = 32
_ENDS = 2  # per cent of the points are beyond each end of a scale


@dataclass(frozen=True, eq=False)
class Colouring:
    palette: list[str]
    of_point: NDArray[np.integer]
    legend: dict[str, Any] | None = None  # a title, and then `keys` or a `ramp` with its `ends`
    of_regions: bool = False


def by_region(found: LargeMap) -> Colouring:
    """Each region takes the colour that is furthest from it. Until there are regions, all points are alike."""
    if (regions := found.regions) is None:
        return Colouring([colours.BLUE], np.zeros(len(found.labels), np.uint8))
    places = found.points[[region.anchor for region in regions.all if not region.level]]
    hues, chosen = np.arange(len(colours.REGIONS)), list[int]()
    for at, place in enumerate(places):
        apart = np.abs(hues[:, None] - np.array(chosen, int))
        alike = 0.35 ** np.minimum(apart, len(hues) - apart)
        chosen.append(int((alike / np.linalg.norm(places[:at] - place, axis=1).clip(1e-9) ** 2).sum(1).argmin()))
    return Colouring(list(colours.REGIONS), np.array(chosen)[regions.of_point[0]], of_regions=True)


def by_frequency(found: LargeMap) -> Colouring:
    """A pretrained file has no counts, only its order."""
    ranks = np.arange(1, len(found.labels) + 1)
    first = len(ranks) * _ENDS // 100
    ends = (
        ("Rare", "Frequent") if found.counts is None else (f"{found.counts[-1]:,}", f"{found.counts[first]:,} or more")
    )
    title = "Place in the file" if found.counts is None else "Times seen"
    return _ramp(-np.log(ranks / len(ranks)) / np.log(100 / _ENDS), title, ends)


def by_column(found: Numbers | Values, title: str, none: str) -> Colouring:
    """`none` says what a grey point is."""
    if isinstance(found, Values):
        keys = list(zip(found.names, colours.VALUES, strict=False))
        if (found.of_point < 0).any():
            keys.append((none, _NONE))
        return Colouring([_NONE, *colours.VALUES], found.of_point + 1, {"title": title, "keys": keys})
    numbers = found.of_point
    low, high = np.nanpercentile(numbers, [_ENDS, 100 - _ENDS]) if np.isfinite(numbers).any() else (0, 0)
    form = ".0f" if high - low >= 10 else ".5g"
    return _ramp((numbers - low) / (high - low or 1), title, (format(low, form), format(high, form)), none)


def by_likeness(found: Numbers, other: str) -> Colouring:
    title = f"Neighbours shared with {other}, among words as frequent"
    return _ramp(1 - found.of_point, title, ("Most alike", "Least alike"), "Not compared")


def _ramp(shares: NDArray[np.floating], title: str, ends: tuple[str, str], none: str = "") -> Colouring:
    stops, known = np.array([hex_to_rgb(colour) for colour in colours.RAMP]), np.isfinite(shares)
    channels = [np.interp(np.linspace(0, len(stops) - 1, _STEPS), range(len(stops)), one) for one in stops.T]
    palette = ["#{:02x}{:02x}{:02x}".format(*colour) for colour in np.array(channels).T.round().astype(int)]
    steps = np.where(known, 1 + np.nan_to_num(shares).clip(0, 1) * (_STEPS - 1), 0).round().astype(np.uint8)
    legend = {"title": title, "ramp": colours.RAMP, "ends": ends, "keys": [] if known.all() else [(none, _NONE)]}
    return Colouring([_NONE, *palette], steps, legend)
