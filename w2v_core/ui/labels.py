"""Choosing on which side of its dot each label goes, so that few collide. Plotly doesn't do this."""

import numpy as np
from numpy.typing import NDArray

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
_GAP = 3  # pixels between a dot and its label
_PASSES = 4


def place_labels(
    words: list[str], pixels: NDArray[np.floating], font_sizes: NDArray[np.floating], always: int
) -> list[str | None]:
    """A Plotly text position for each word. Past the first `always`, a word that doesn't fit gets None."""
    halves = np.stack([[len(word) * _LETTER_WIDTH for word in words], np.ones(len(words))], 1) * font_sizes[:, None] / 2
    centres = np.full_like(halves, np.inf)  # of the labels placed so far
    sides: list[str | None] = [None] * len(words)

    def place(at: int) -> None:
        centres[at] = np.inf
        options = pixels[at] + _STEPS * (halves[at] + _GAP)  # (sides, 2)
        labels = (halves[at] + halves - np.abs(options[:, None] - centres)).clip(0).prod(2).sum(1)
        dots = (np.abs(options[:, None] - pixels[:always]) < halves[at] + 1).all(2).sum(1)
        best = int((labels + 12 * dots).argmin())
        if at < always or not labels[best]:
            centres[at], sides[at] = options[best], list(_SIDES)[best]

    for at in [*range(min(always, len(words)))] * _PASSES + [*range(always, len(words))]:
        place(at)
    return sides
