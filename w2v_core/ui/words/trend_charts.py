"""A word's frequency, senses and closeness in each period, as one figure."""

from collections.abc import Sequence

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from w2v_core.api import Period, Trend
from w2v_core.ui import colours, figures
from w2v_core.ui.text import plotly_literal

_MOST_BARS = 40  # with more periods, intervals are a band


def show(found: Trend, word: str) -> None:
    """Senses are those of this one `word`."""
    periods, senses = [one for one in found if one.word == word], found.senses[word]
    titles = {"per_million": "Per million words, with 95% intervals"}
    if len(senses) > 1 and any(one.senses for one in periods):
        titles["senses"] = f"Senses of {word}"
    if found.towards:
        titles["closeness"] = ("Closeness to {}", "From {} (below 0) to {}")[len(found.towards) - 1].format(
            *found.towards
        )
    figure = make_subplots(len(titles), shared_xaxes=True, vertical_spacing=0.36 / len(titles))
    height = max(460, 220 * len(titles))
    for row, (field, title) in enumerate(titles.items(), start=1):
        if field == "senses":
            _senses(figure, row, found, periods, senses)
        else:
            for name, colour in zip(found.senses, colours.CLUSTERS, strict=False):
                _line(figure, row, found, name, field, colour)
        top = figure.get_subplot(row, 1).yaxis.domain[1]
        legend = {
            "orientation": "h",
            "x": 0,
            "y": top,
            "yanchor": "bottom",
            "title": {"text": plotly_literal(title), "side": "top", "font": {"size": 16}},
            "font": {"size": 14},
        }
        figure.update_layout({f"legend{row + 1}": legend | {"traceorder": "normal", "bgcolor": "rgba(0,0,0,0)"}})
    told = [one for one in found if not one.too_little_text] or found
    reach = min(max(one.high for one in told), 2 * max(one.per_million for one in told)) or 1
    figure.update_yaxes(range=[-0.03 * reach, 1.05 * reach], row=1)
    if found.step is None:
        figure.update_xaxes(type="category", categoryarray=[plotly_literal(one.label) for one in periods])
    elif len(periods) <= 13 and max(len(one.label) for one in periods) <= 6:
        figure.update_xaxes(tickvals=[one.group for one in periods], ticktext=[one.label for one in periods])
    figure.update_layout(
        height=height, margin={"l": 0, "r": 0, "t": 55, "b": 0}, barmode="stack", bargap=0.1, showlegend=True
    )
    figure.update_xaxes(tickfont_size=14).update_yaxes(tickfont_size=14)
    figures.show(figure, "trend", "The word in each period", saved_as="trend")


def _places(found: Trend, periods: Sequence[Period]) -> list[float | str]:
    return [plotly_literal(one.label) if found.step is None else one.group for one in periods]


def _line(figure: go.Figure, row: int, found: Trend, word: str, field: str, colour: str) -> None:
    periods = [one for one in found if one.word == word and field in one and not one.too_little_text]
    ends = ("low", "high") if field == "per_million" else (f"{field}_low", f"{field}_high")
    x, (y, low, high) = _places(found, periods), ([one[key] for one in periods] for key in (field, *ends))
    line = go.Scatter(
        x=x,
        y=y,
        name=plotly_literal(word),
        mode="markers" if found.step is None else "lines+markers",
        marker={"size": 9 if len(periods) <= _MOST_BARS else 3, "color": colour},
        line={"width": 3 if len(periods) <= _MOST_BARS else 1.5},
        legend=f"legend{row + 1}",
        customdata=[[plotly_literal(one.label), *pair] for one, *pair in zip(periods, low, high, strict=True)],
        hovertemplate="%{customdata[0]}: %{y:.3~r} (%{customdata[1]:.3~r} to %{customdata[2]:.3~r})",
    )
    if found.step is None:
        above, below = ([abs(end - middle) for end, middle in zip(own, y, strict=True)] for own in (high, low))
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
