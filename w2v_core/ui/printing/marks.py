"""What the translations into Matplotlib share."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

PIXELS_PER_INCH = 100
POINTS = 72 / PIXELS_PER_INCH  # in a pixel
WIDTH, LEAST_HEIGHT = 720, 380  # pixels, inside the axes
INK = "#262730"


def sized(figure: Figure, width: float, height: float) -> None:
    """The axes fill it. Labels and keys stand outside, and the margins grow around them."""
    figure.set_size_inches(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    figure.subplots_adjust(0, 0, 1, 1)


def font(pixels: float) -> float:
    """Labels were placed for the app's font, which is narrower."""
    return pixels * POINTS * 0.87


def key(axes: Axes, entries: dict[str, Any]) -> None:
    if len(entries) > 1:
        axes.legend(list(entries.values()), list(entries), loc="upper left", bbox_to_anchor=(1.02, 1))
