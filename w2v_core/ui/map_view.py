"""The map of a model's words."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.analysis.projection import Projection, tsne
from w2v_core.ui import colours
from w2v_core.ui.labels import place_labels
from w2v_core.ui.model_picker import identity, opened
from w2v_core.ui.text import plotly_literal
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry

ALWAYS_LABELLED = 300
_HEIGHT = 590
_USUAL_WIDTH = 900  # labels are laid out for a laptop; the server can't see the real width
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
    # 0 for the word, 1 for its neighbours, 2 for the rest: the order in which labels get their pick of the room.
    roles = np.array([0 if one == word else 1 if one in neighbours else 2 for one in projection.words])
    order = np.argsort(roles, kind="stable")
    roles, points, words = roles[order], projection.points[order], [projection.words[at] for at in order]
    font_sizes = np.array([20, 15, 16 if len(words) <= 100 else 12])
    low, span = points.min(0), np.ptp(points, axis=0).clip(1e-6)
    pixels = (points - low) / span * [_USUAL_WIDTH * 0.92, _HEIGHT * 0.92]
    sides = place_labels(words, pixels, font_sizes[roles], ALWAYS_LABELLED + int((roles < 2).sum()))

    figure = go.Figure()
    styles = [("The word", colours.RED, 14), ("Its neighbours", colours.ORANGE, 10), ("Words", colours.BLUE, 5)]
    for role, (name, colour, size) in reversed(list(enumerate(styles))):  # the word is drawn last, on top
        rows = np.flatnonzero(roles == role)
        font = {"size": int(font_sizes[role])} | ({"weight": "bold", "color": colours.RED} if role < 2 else {})
        figure.add_scatter(
            name=name,
            x=points[rows, 0],
            y=points[rows, 1],
            mode="markers+text",
            text=[plotly_literal(words[at]) if sides[at] else "" for at in rows],
            textposition=[sides[at] or "top center" for at in rows],
            textfont=font,
            hovertext=[plotly_literal(words[at]) for at in rows],
            hoverinfo="text",
            marker={"color": colour, "size": size},
            opacity=0.5 if word and role == 2 else 1,
        )
    x_range, y_range = np.stack([low - 0.05 * span, low + 1.05 * span], 1).tolist()
    figure.update_layout(
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "range": x_range},
        yaxis={"visible": False, "range": y_range},
    )
    return figure
