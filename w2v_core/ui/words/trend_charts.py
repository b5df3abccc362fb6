"""A word's frequency, senses and closeness in each period, as one figure."""

from collections.abc import Sequence
from itertools import groupby

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from w2v_core.api import Period, Trend
from w2v_core.ui import colours, figures
from w2v_core.ui.text import plotly_literal

_MOST_BARS = 40  # with more periods, the line is thinner
_CLOSENESS = ("Closeness to {}", "From {} (below 0) to {}")
_FONT = {"size": 14}


def show(found: Trend, word: str) -> None:
    """Senses are those of this one `word`."""
    periods, senses = [one for one in found if one.word == word], found.senses[word]
    titles = {"per_million": "Uses per million, with 95% intervals"}
    if found.towards:
        titles["closeness"] = _CLOSENESS[len(found.towards) - 1].format(*found.towards)
    if len(senses) > 1 and any(one.senses for one in periods):
        titles["senses"] = f"Senses of {word}"
    height = max(440, 210 * len(titles))
    figure = make_subplots(len(titles), shared_xaxes=True, vertical_spacing=95 / height)
    for row, (field, title) in enumerate(titles.items(), start=1):
        if field == "senses":
            _senses(figure, row, found, periods, senses)
        else:
            for name, colour in zip(found.senses, colours.CLUSTERS, strict=False):
                _line(figure, row, found, name, field, colour)
        place = {"x": 0, "y": figure.get_subplot(row, 1).yaxis.domain[1], "xanchor": "left", "yanchor": "bottom"}
        keyed = field != "senses" and len(found.senses) > 1
        above = {"xref": "paper", "yref": "paper", "showarrow": False, "font_size": 16, "yshift": 26 * keyed}
        figure.add_annotation(
            text=plotly_literal(f"{word}: {title.lower()}" if row == 1 and not keyed else title), **place, **above
        )
        look = {"orientation": "h", "traceorder": "normal", "bgcolor": "rgba(0,0,0,0)", "visible": keyed, "font": _FONT}
        if field == "senses":  # the last chart. Under it, a key has room to wrap on a phone.
            look |= {"visible": True, "y": 0, "yref": "container"}
        figure.update_layout({f"legend{row + 1}": place | look})
    told = [one for one in found if not one.too_little_text] or found
    reach = min(max(one.high for one in told), 3 * max(one.per_million for one in told)) or 1
    figure.update_yaxes(range=[-0.03 * reach, 1.05 * reach], row=1)
    if found.step is None:
        figure.update_xaxes(type="category", categoryarray=[plotly_literal(one.label) for one in periods])
    elif len(periods) <= 13 and max(len(one.label) for one in periods) <= 6:
        named = periods[:: 1 + len(periods) // 7]  # more would be turned on end on a phone
        figure.update_xaxes(tickvals=[one.group for one in named], ticktext=[one.label for one in named])
    if found.step is not None:  # the names of values are long, so only the last chart has them
        figure.update_xaxes(showticklabels=True)
    figure.update_layout(
        height=height,
        margin={"l": 50, "r": 10, "t": 50, "b": 0},
        font=_FONT,
        barmode="stack",
        bargap=0.1,
        showlegend=True,
    )
    figure.update_xaxes(tickfont=_FONT).update_yaxes(tickfont=_FONT)
    figures.show(figure, f"{', '.join(found.senses)}, by {found.by}", "trend")


def _places(found: Trend, periods: Sequence[Period]) -> list[float | str]:
    return [plotly_literal(one.label) if found.step is None else one.group for one in periods]


def _line(figure: go.Figure, row: int, found: Trend, word: str, field: str, colour: str) -> None:
    ends = ("low", "high") if field == "per_million" else (f"{field}_low", f"{field}_high")
    own = [one for one in found if one.word == word]
    runs = [list(run) for told, run in groupby(own, lambda one: field in one and not one.too_little_text) if told]
    for at, periods in enumerate(runs):  # no line is drawn through a period that is left out
        x, (y, low, high) = _places(found, periods), ([one[key] for one in periods] for key in (field, *ends))
        line = go.Scatter(
            x=x,
            y=y,
            name=plotly_literal(word),
            showlegend=not at,
            mode="markers" if found.step is None else "lines+markers",
            marker={"size": 9 if len(own) <= _MOST_BARS else 3, "color": colour},
            line={"width": 3 if len(own) <= _MOST_BARS else 1.5},
            legend=f"legend{row + 1}",
            customdata=[[plotly_literal(one.label), *pair] for one, *pair in zip(periods, low, high, strict=True)],
            hovertemplate="%{customdata[0]}: %{y:.3~r} (%{customdata[1]:.3~r} to %{customdata[2]:.3~r})",
        )
        if found.step is None or len(periods) == 1:
            above, below = ([abs(end - middle) for end, middle in zip(side, y, strict=True)] for side in (high, low))
            line.update(error_y={"array": above, "arrayminus": below, "color": colour})
        else:
            band = {"fill": "toself", "fillcolor": colour, "opacity": 0.18, "mode": "none", "hoverinfo": "skip"}
            figure.add_scatter(x=x + x[::-1], y=high + low[::-1], showlegend=False, row=row, col=1, **band)
        figure.add_trace(line, row, 1)


def _senses(figure: go.Figure, row: int, found: Trend, periods: list[Period], senses: list[list[str]]) -> None:
    for at, (words, colour) in enumerate(zip(senses, colours.CLUSTERS, strict=False)):
        shares = [one.senses and one.senses[at] for one in periods]
        name = plotly_literal(", ".join(words[:2]) or f"sense {at + 1}")
        bars = go.Bar(x=_places(found, periods), y=shares, name=name, marker_color=colour, legend=f"legend{row + 1}")
        figure.add_trace(bars, row, 1)
    figure.update_yaxes(tickformat=".0%", range=[0, 1], dtick=0.5, row=row)
