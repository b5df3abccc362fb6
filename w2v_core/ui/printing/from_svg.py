"""The lines, boxes and words of `learn/diagram.py`."""

import re
from xml.etree import ElementTree

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.typing import ColorType

from w2v_core.ui.printing.marks import POINTS, font, sized

_ALIGNED = {"start": "left", "middle": "center", "end": "right"}


def draw(figure: Figure, markup: str) -> None:
    picture = ElementTree.fromstring(markup)
    width, height = _numbers(picture.attrib["viewBox"])[2:]
    sized(figure, width, height)
    axes = figure.add_subplot(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for shape in picture:
        given = shape.attrib
        if shape.tag == "path":
            x1, y1, x2, y2 = _numbers(given["d"])
            thickness = float(given["stroke-width"]) * POINTS
            axes.plot([x1, x2], [y1, y2], color=_colour(given["stroke"]), linewidth=thickness, zorder=1)
        elif shape.tag == "rect":
            x, y, across, down = (float(given[name]) for name in ("x", "y", "width", "height"))
            axes.add_patch(Rectangle((x, y), across, down, fc=_colour(given["fill"]), ec=given.get("stroke"), zorder=2))
        else:
            look = {"ha": _ALIGNED[given["text-anchor"]], "va": "center", "size": font(float(given["font-size"]))}
            axes.text(float(given["x"]), float(given["y"]), shape.text or "", look, weight=int(given["font-weight"]))


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(r"-?[\d.]+", text)))


def _colour(css: str) -> ColorType:
    if css.startswith("#"):
        return css
    red, green, blue, percent = _numbers(css)
    return red / 255, green / 255, blue / 255, percent / 100
