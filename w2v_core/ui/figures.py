"""Small Plotly figures of labelled words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.api import ModelInfo
from w2v_core.ui import keys, sheet
from w2v_core.ui.labels import Points, place_labels
from w2v_core.ui.text import plotly_literal

HALF_WIDTH = 520  # of a laptop's window
TOOLBAR = [["zoom2d", "pan2d", "resetScale2d"]]


def word_figure(
    words: Sequence[str], points: Points, room: tuple[int, int], *, around: Points | None = None, **marker: Any
) -> go.Figure:
    """Dots with labels that avoid each other. The axes take in `around` too."""
    everything = points if around is None else np.vstack([points, around])
    span = np.ptp(everything, axis=0).clip(1e-3)
    margin = span * np.maximum([0.12, 0.08], np.divide((50, 30), room))
    low, high = everything.min(0) - margin, everything.max(0) + margin
    font_size = 16 if len(words) <= 40 else 13
    sides = place_labels(list(words), (points - low) / (high - low) * room, font_size, always=40)
    labels = [plotly_literal(word) for word in words]
    dots = go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers+text",
        text=[label if side else "" for label, side in zip(labels, sides, strict=True)],
        textposition=[side or "top center" for side in sides],
        textfont={"size": font_size},
        hovertext=labels,
        hoverinfo="text",
        marker={"size": 9, **marker},
        cliponaxis=False,
        showlegend=False,
        zorder=1,
    )
    return go.Figure(dots).update_layout(
        height=room[1],
        margin={"l": 10, "r": 10, "t": 10, "b": 10},
        xaxis={"visible": False, "range": [low[0], high[0]]},
        yaxis={"visible": False, "range": [low[1], high[1]]},
    )


def arrow(figure: go.Figure, start: Points, end: Points, colour: str) -> None:
    places = {"ax": start[0], "ay": start[1], "x": end[0], "y": end[1], "axref": "x", "ayref": "y"}
    figure.add_annotation(**places, text="", arrowhead=2, arrowwidth=2, arrowcolor=colour, standoff=5, startstandoff=5)


def show(figure: go.Figure, title: str, name: str, models: Sequence[ModelInfo] | None = None) -> None:
    config = {"displaylogo": False, "modeBarButtons": TOOLBAR}
    st.plotly_chart(figure, height=figure.layout.height, config=config, key=keys.unique("chart", name), alt=title)
    sheet.keep_figure(title, lambda: figure, models)
