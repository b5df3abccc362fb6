"""The map of a model's words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.analysis.projection import Projection, tsne
from w2v_core.ui import colours
from w2v_core.ui.labels import place_callouts, place_labels
from w2v_core.ui.model_picker import identity, opened
from w2v_core.ui.text import plotly_literal
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry

ALWAYS_LABELLED = 300
_HEIGHT = 590
_USUAL_WIDTH = 850  # labels are laid out for a laptop; the server can't see the real width
_CALLOUT_FONT = 15
_MARGIN = 0.05  # of the span, on each side
_BUTTONS = [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d", "toImage"]]


def projected(entry: Entry, words: Sequence[str], perplexity: float) -> Projection:
    return _projected(identity(entry), tuple(words), perplexity, opened(entry))


@st.cache_data(max_entries=32, show_spinner="Running t-SNE", show_time=True)
def _projected(key: tuple[str, str], words: tuple[str, ...], perplexity: float, _model: Model) -> Projection:
    return tsne(_model, words, perplexity)


def show_map(projection: Projection, word: str | None, neighbours: Sequence[str]) -> None:
    config = {"displaylogo": False, "modeBarButtons": _BUTTONS}
    st.plotly_chart(map_figure(projection, word, neighbours), height=_HEIGHT, config=config, alt="t-SNE map of words")


def map_figure(projection: Projection, word: str | None, neighbours: Sequence[str]) -> go.Figure:
    words, room = projection.words, (_USUAL_WIDTH, _HEIGHT)
    span = np.ptp(projection.points, axis=0).clip(1e-6)
    pixels = ((projection.points - projection.points.min(0)) / span + _MARGIN) / (1 + 2 * _MARGIN) * room
    marked = [words.index(one) for one in ([word, *neighbours] if word else [])]
    rest = [at for at in range(len(words)) if at not in marked]

    def dots(rows: list[int], **style: Any) -> go.Scatter:
        hover = [plotly_literal(words[at]) for at in rows]
        return go.Scatter(x=pixels[rows, 0], y=pixels[rows, 1], hovertext=hover, hoverinfo="text", **style)

    font_size = 16 if len(words) <= 100 else 12
    sides = place_labels([words[at] for at in rest], pixels[rest], font_size, ALWAYS_LABELLED)
    fills = [colours.ORANGE if rank else colours.RED for rank in range(len(marked))]
    figure = go.Figure(
        [
            dots(
                rest,
                mode="markers+text",
                text=[plotly_literal(words[at]) if side else "" for at, side in zip(rest, sides, strict=True)],
                textposition=[side or "top center" for side in sides],
                textfont={"size": font_size},
                marker={"color": colours.BLUE, "size": 5},
                opacity=0.7 if word else 1,
                cliponaxis=False,
            ),
            dots(marked, mode="markers", marker={"color": fills, "size": 9}),
        ]
    )
    # t-SNE puts a word's neighbours almost on one spot, so their labels stand back on lines.
    shifts = place_callouts([words[at] for at in marked], pixels[marked], _CALLOUT_FONT, room)
    for at, fill, (right, up) in zip(marked, fills, shifts.tolist(), strict=True):
        figure.add_annotation(
            text=plotly_literal(words[at]),
            x=pixels[at, 0],
            y=pixels[at, 1],
            ax=right,
            ay=-up,
            arrowcolor=fill,
            arrowwidth=1,
            bgcolor=fill,
            borderpad=2,
            font={"size": _CALLOUT_FONT, "color": "white" if words[at] == word else "black"},
        )
    return figure.update_layout(
        showlegend=False,
        margin={"l": 20, "r": 20, "t": 0, "b": 0},
        xaxis={"visible": False, "range": [0, _USUAL_WIDTH]},
        yaxis={"visible": False, "range": [0, _HEIGHT]},
    )
