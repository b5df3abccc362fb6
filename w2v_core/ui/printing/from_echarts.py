"""The kinds of ECharts chart that the app has: lines, dots, bars and a heat map."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from w2v_core.ui.printing.marks import LEAST_HEIGHT, POINTS, WIDTH, key, sized

Options = dict[str, Any]

_SYMBOLS = {"rect": "s", "triangle": "^", "none": ""}
_MOST_TICKS = 12


def draw(figure: Figure, chart: Options) -> None:
    sized(figure, WIDTH, LEAST_HEIGHT)
    axes, entries = figure.subplots(), {}
    for series in chart["series"]:
        points = [_point(at, item) for at, item in enumerate(series["data"])]
        values = np.array(points, float).T
        if series["type"] == "heatmap":
            _heat(axes, chart, series, values)
        elif points:
            entries[series.get("name", "")] = _marks(axes, series, *values)
        for start, end in series.get("markArea", {}).get("data", []):
            middle, place = (start["xAxis"] + end["xAxis"]) / 2, axes.get_xaxis_transform()
            axes.text(middle, 0.97, start["name"], transform=place, ha="center", va="top")
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        _axis(axes, name, axis, chart[f"{name}Axis"])
    axes.set_title(chart.get("title", {}).get("text", ""), loc="left", size=9)
    key(axes, entries)


def _point(at: int, item: Any) -> Any:
    return item["value"] if isinstance(item, dict) else item if isinstance(item, list | tuple) else (at, item)


def _marks(axes: Axes, series: Options, x: np.ndarray, y: np.ndarray) -> object:
    style, line = series.get("itemStyle", {}), series.get("lineStyle", {})
    look = {"color": series.get("color") or style.get("color"), "alpha": style.get("opacity")}
    if series["type"] == "bar":
        return axes.bar(x, y, **look)
    return axes.plot(
        x,
        y,
        linewidth=line.get("width", 2) * POINTS * (series["type"] == "line"),
        linestyle=line.get("type", "solid"),
        drawstyle="steps-post" if series.get("step") else "default",
        marker=_SYMBOLS.get(series.get("symbol", ""), "o") if series.get("showSymbol", True) else "",
        markersize=series.get("symbolSize", 9) * POINTS,
        clip_on=not series.get("showSymbol", True),
        zorder=series.get("z", 3),
        **look,
    )[0]


def _heat(axes: Axes, chart: Options, series: Options, values: np.ndarray) -> None:
    shades, cells = chart["visualMap"], np.full((len(chart["yAxis"]["data"]), len(chart["xAxis"]["data"])), np.nan)
    for item, (x, y, value) in zip(series["data"], values.T, strict=True):
        cells[int(y), int(x)] = value
        axes.text(x, y, item["name"], ha="center", va="center", weight=item["label"]["fontWeight"])
    colours = LinearSegmentedColormap.from_list("", shades["inRange"]["color"])
    edges = (np.arange(size + 1) - 0.5 for size in cells.shape[::-1])
    axes.pcolormesh(*edges, cells, cmap=colours, vmin=shades["min"], vmax=shades["max"])


def _axis(axes: Axes, name: str, axis: Axis, options: Options) -> None:
    axis.set_label_text(options.get("name", ""))
    if not options.get("show", True):
        axes.set_axis_off()
    if options["type"] == "category":
        step = 1 if len(labels := options["data"]) <= _MOST_TICKS else 5
        axis.set_ticks(range(0, len(labels), step), list(map(str, labels[::step])))
        axis.set_inverted(options.get("inverse", False))
        return
    if options["type"] == "log":
        axes.set(**{f"{name}scale": "log"})
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        axis.set_minor_formatter("")
    elif options.get("minInterval"):
        axis.set_major_locator(MaxNLocator(integer=True))
    ends = [end if isinstance(end := options.get(which), int | float) else None for which in ("min", "max")]
    axes.set(**{f"{name}lim": ends})
    axis.grid(name == "y")
