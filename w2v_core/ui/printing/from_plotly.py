"""The kinds of Plotly figure that the app has: labelled dots with arrows, bars, and charts one above another."""

from html import unescape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from w2v_core.ui.printing.marks import INK, LEAST_HEIGHT, POINTS, WIDTH, font, key, sized

_SYMBOLS = {"diamond": "D", "star": "*", "square": "s"}
_SIDES = {"top": (1, "bottom"), "middle": (0, "center"), "bottom": (-1, "top")}
_SIDES |= {"right": (1, "left"), "center": (0, "center"), "left": (-1, "right")}
_LABEL_GAP = 5  # points


def draw(figure: Figure, source: Any) -> None:
    """Its `layout.meta` may give the size that its labels were placed for."""
    layout = source.layout
    sized(figure, *(layout.meta or (WIDTH, max(LEAST_HEIGHT, layout.height or 0))))
    numbers = sorted({(trace.yaxis or "y")[1:] for trace in source.data} | {""})
    charts = figure.subplots(len(numbers), sharex=True, squeeze=False, gridspec_kw={"hspace": 0.35})[:, 0]
    for number, axes in zip(numbers, charts, strict=True):
        across, entries, stacked = layout[f"xaxis{number}"], {}, 0
        for trace in (one for one in source.data if (one.yaxis or "y")[1:] == number):
            x, y = _places(trace, across.categoryarray)
            if trace.type != "bar":
                handle = _scatter(axes, trace, x, y)
            elif trace.orientation == "h":
                handle = axes.barh(y, x, trace.width or 0.8, color=trace.marker.color, alpha=trace.opacity)
            else:
                width = 0.9 * np.diff(x).min(initial=np.ptp(x) or 1)
                handle = axes.bar(x, y := np.nan_to_num(y), width, bottom=stacked, color=trace.marker.color)
                stacked += y
            if trace.name and trace.showlegend is not False:
                entries[unescape(trace.name)] = handle
        _axis(axes, "x", axes.xaxis, across)
        _axis(axes, "y", axes.yaxis, layout[f"yaxis{number}"])
        axes.set_frame_on(across.visible is not False)
        key(axes, entries)
    for shape in layout.shapes:
        place = charts[0].get_yaxis_transform() if "domain" in (shape.xref or "") else charts[0].transData
        line = {"color": shape.line.color, "linewidth": shape.line.width * POINTS, "alpha": shape.opacity}
        charts[0].plot([shape.x0, shape.x1], [shape.y0, shape.y1], transform=place, zorder=1, **line)
    for axes, title in zip(charts, (one for one in layout.annotations if one.xref == "paper"), strict=False):
        axes.set_title(unescape(title.text), loc="left", size=10)
    for annotation in (one for one in layout.annotations if one.xref != "paper"):
        _annotate(charts[0], annotation)


def _places(trace: Any, categories: Any) -> tuple[np.ndarray, np.ndarray]:
    x = np.array([categories.index(one) for one in trace.x] if categories else trace.x, float)
    return x, np.arange(len(x)) if trace.y is None else np.array(trace.y, float)


def _scatter(axes: Axes, trace: Any, x: np.ndarray, y: np.ndarray) -> object:
    marker, mode, handle = trace.marker, trace.mode or "", None
    if trace.fill:
        axes.fill(x, y, color=trace.fillcolor, alpha=trace.opacity, linewidth=0)
    if "lines" in mode:
        axes.plot(x, y, color=trace.line.color or marker.color, linewidth=(trace.line.width or 2) * POINTS, zorder=2)
    if trace.error_y.array is not None:
        axes.errorbar(x, y, [trace.error_y.arrayminus, trace.error_y.array], fmt="none", color=trace.error_y.color)
    if "markers" in mode and marker.opacity != 0 and len(x):
        colours = marker.color if isinstance(marker.color, str) else list(marker.color)
        shape = _SYMBOLS.get(str(marker.symbol), "o")
        look = {"marker": shape, "alpha": trace.opacity, "linewidths": 0, "clip_on": not trace.text}
        handle = axes.scatter(x, y, (marker.size * POINTS) ** 2, colours, zorder=3, **look)
    for text, *place, side in zip(trace.text or (), x, y, trace.textposition or (), strict=False):
        (up, va), (right, ha) = map(_SIDES.__getitem__, side.split())
        look = {"ha": ha, "va": va, "size": font(trace.textfont.size), "alpha": trace.opacity, "zorder": 4}
        offset = (_LABEL_GAP * right, _LABEL_GAP * up)
        axes.annotate(unescape(text), (place[0], place[1]), offset, textcoords="offset points", **look)
    return handle


def _annotate(axes: Axes, one: Any) -> None:
    """An arrow between two places, or a boxed label on a line."""
    line = {"color": one.arrowcolor, "linewidth": one.arrowwidth * POINTS, "shrinkA": 4, "shrinkB": 4}
    if one.axref == "x":
        axes.annotate("", (one.x, one.y), (one.ax, one.ay), arrowprops=line | {"arrowstyle": "-|>"})
        return
    box = {"facecolor": one.bgcolor, "linewidth": 0, "pad": 1.5}
    look = {"ha": "center", "va": "center", "size": font(one.font.size), "color": one.font.color, "bbox": box}
    offset, arrow = (one.ax * POINTS, -one.ay * POINTS), line | {"arrowstyle": "-", "shrinkA": 0}
    axes.annotate(
        unescape(one.text), (one.x, one.y), offset, textcoords="offset points", arrowprops=arrow, zorder=5, **look
    )


def _axis(axes: Axes, name: str, axis: Axis, options: Any) -> None:
    axis.set_visible(options.visible is not False)
    axis.set_label_text(unescape(options.title.text or ""))
    if options.categoryarray:
        axis.set_ticks(
            range(len(options.categoryarray)), list(map(unescape, options.categoryarray)), rotation=40, ha="right"
        )
    elif options.tickvals is not None:
        axis.set_ticks(options.tickvals, list(map(unescape, options.ticktext)))
    if options.tickformat == ".0%":
        axis.set_major_formatter(PercentFormatter(1))
    if options.zeroline:
        (axes.axvline if name == "x" else axes.axhline)(0, color=INK, linewidth=0.5, alpha=0.5)
    if options.range:
        axes.set(**{f"{name}lim": options.range})
