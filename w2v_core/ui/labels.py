"""Placing a map's labels so that few collide. Plotly doesn't do this."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.floating]

_SIDES = {
    "top center": (0, 1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "bottom center": (0, -1),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
_STEPS = np.array(list(_SIDES.values()))
_LETTER_WIDTH = 0.52  # of the font size
_GAP = 5  # pixels between a dot and its label
_PASSES = 4
_DOTS_AVOIDED = 300
_BOX_MARGIN = 6


def place_labels(
    words: list[str], pixels: Points, font_size: int, always: int, room: tuple[int, int] | None = None
) -> list[str | None]:
    """A Plotly text position for each word. Past the first `always`, a word that doesn't fit gets None."""
    halves = _half_sizes(words, font_size)
    centres = np.full_like(halves, np.inf)  # of the labels placed so far
    sides: list[str | None] = [None] * len(words)
    for at in [*range(min(always, len(words)))] * _PASSES + [*range(always, len(words))]:
        centres[at] = np.inf
        options = pixels[at] + _STEPS * (halves[at] + _GAP)
        labels = _overlaps(options, halves[at], centres, halves)
        if room:
            labels += 1e3 * ((options < halves[at]) | (options > room - halves[at])).any(1)
        dots = (np.abs(options[:, None] - pixels[: max(always, _DOTS_AVOIDED)]) < halves[at] + 1).all(2).sum(1)
        best = int((labels * (1 if at < always else 1e6) + 12 * dots).argmin())
        if at < always or (not labels[best] and dots[best] <= (at < _DOTS_AVOIDED // 5)):
            centres[at], sides[at] = options[best], list(_SIDES)[best]
    return sides


def label_boxes(words: list[str], pixels: Points, sides: Sequence[str | None], font_size: int) -> tuple[Points, Points]:
    """The centre of each word's label, and half its width and height."""
    halves = _half_sizes(words, font_size)
    steps = np.array([_SIDES.get(side or "", (0, 0)) for side in sides]).reshape(-1, 2)
    return pixels + steps * (halves + _GAP), halves


def place_callouts(words: list[str], pixels: Points, font_size: int, room: tuple[int, int]) -> Points:
    """How far from its dot each boxed label goes: as near as it can without covering another, or any of their dots."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rings = np.concatenate([radius * np.stack([np.sin(angles), np.cos(angles)], 1) for radius in range(24, 200, 8)])
    halves = _half_sizes(words, font_size) + _BOX_MARGIN
    centres = np.full_like(halves, np.inf)
    for at in range(len(words)):
        options = pixels[at] + rings
        outside = ((options < halves[at]) | (options > room - halves[at])).any(1)
        covered = _overlaps(options, halves[at], centres, halves) + _overlaps(options, halves[at], pixels, _BOX_MARGIN)
        centres[at] = options[(covered + 1e6 * outside).argmin()]
    return centres - pixels


def _half_sizes(words: list[str], font_size: int) -> Points:
    return np.array([[len(word) * _LETTER_WIDTH * font_size / 2, 0.55 * font_size] for word in words]).reshape(-1, 2)


def _overlaps(options: Points, half: Points, centres: Points, halves: Points | int) -> Points:
    """For each option, the area that a box there shares with the others."""
    area: Points = (half + halves - np.abs(options[:, None] - centres)).clip(0).prod(2).sum(1)
    return area
