"""A run as a film: the words, the loss and one word's neighbours on one timeline. The browser plays it."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Replay
from w2v_core.ui import colours, listing
from w2v_core.ui.labels import clear_above
from w2v_core.ui.text import literal, plotly_literal
from w2v_core.ui.word_view import found_word

_LABELS = 45  # few enough to follow while they move
_ROOM = (780, 420)
_FRAME_MS = 450


def show(model: ModelInfo, search: str) -> None:
    form = found_word(model, search, input_key="find")
    notices, word = st.container(), form.word if form and not form.guess else ""
    if form and form.guess:
        notices.warning(literal(f'"{form.word}" is not in {model.name}, so the film follows another word.'))
    with st.spinner("Laying out the words"):
        replay = api.replay(model, word, **listing.chosen(), on_note=lambda text: notices.warning(literal(text)))
    figure = _figure(replay)
    st.plotly_chart(figure, height="stretch", key="film", config={"displayModeBar": False}, alt="The run as a film")
    st.caption(
        "Press Play, or drag the slider. A dot's colour is the cluster that its word ends in. Neighbours are among the "
        f"{replay.among:,} most frequent words, and turn bold once they are the final ones."
    )
    listing.floor_line({model.name: replay.min_count})


def _figure(replay: Replay) -> go.Figure:
    words, frames, epochs, lists = replay.words, replay.frames, replay.epochs, replay.neighbours
    fills = [colours.CLUSTERS[region] for region in replay.region_of]
    low, high = np.quantile(frames, [0.002, 0.998], axis=(0, 1))
    low, high = np.minimum(low, frames[-1].min(0)), np.maximum(high, frames[-1].max(0))
    pixels = ((frames - low) / (high - low).clip(1e-9) * _ROOM).clip(0, _ROOM).round(1)
    curve = np.array(replay.losses)

    def moving(at: int) -> list[go.Scatter]:
        settled = [f"<b>{plotly_literal(one)}</b>" if one in lists[-1] else plotly_literal(one) for one in lists[at]]
        clear = clear_above(words[:_LABELS], pixels[at, :_LABELS], 14)
        labels = [plotly_literal(word) if place in clear else "" for place, word in enumerate(words)]
        return [
            go.Scatter(
                x=pixels[at, :, 0].tolist(), y=pixels[at, :, 1].tolist(), text=[f"<b>{labels[0]}</b>", *labels[1:]]
            ),
            go.Scatter(x=[min(epochs[at], curve[-1, 0])], y=[float(np.interp(epochs[at], *curve.T))]),
            go.Scatter(text=settled),
        ]

    dots, now, nearest = moving(0)
    dots.update(
        mode="markers+text",
        textposition="top center",
        textfont={"size": 14},
        marker={"color": fills, "size": [16] + [8] * (len(words) - 1)},
        hovertext=list(map(plotly_literal, words)),
        hoverinfo="text",
        cliponaxis=False,
    )
    now.update(mode="markers", marker={"color": colours.RED, "size": 13}, xaxis="x2", yaxis="y2", cliponaxis=False)
    rows = list(range(len(lists[0])))
    nearest.update(x=[0] * len(rows), y=rows, mode="text", textposition="middle right", textfont={"size": 17})
    nearest.update(xaxis="x3", yaxis="y3", hoverinfo="skip")
    loss = go.Scatter(x=curve[:, 0], y=curve[:, 1], mode="lines", line={"color": colours.BLUE}, xaxis="x2", yaxis="y2")
    shots = [go.Frame(data=moving(at), traces=[0, 1, 2], name=str(at)) for at in range(len(epochs))]
    title = {"text": f"Near <b>{plotly_literal(words[0])}</b>", "font": {"size": 17, "color": colours.RED}}
    fixed = {"fixedrange": True}
    return go.Figure([dots, now, nearest, loss], frames=shots).update_layout(
        margin={"l": 20, "r": 10, "t": 10, "b": 80},
        showlegend=False,
        xaxis={"domain": [0, 0.7], "visible": False, "range": [-10, _ROOM[0] + 10], **fixed},
        yaxis={"visible": False, "range": [-10, _ROOM[1] + 25], **fixed},
        xaxis2={
            "domain": [0.79, 1],
            "anchor": "y2",
            "title": {"text": "Epoch", "standoff": 2},
            "range": [0, curve[-1, 0]],
            **fixed,
        },
        yaxis2={"domain": [0.66, 1], "anchor": "x2", "title": "Loss", **fixed},
        xaxis3={"domain": [0.79, 1], "anchor": "y3", "visible": False, "range": [0, 1], **fixed},
        yaxis3={"domain": [0, 0.45], "anchor": "x3", "visible": False, "range": [len(rows) - 0.5, -0.5], **fixed},
        annotations=[
            title | {"xref": "paper", "yref": "paper", "x": 0.79, "y": 0.49, "xanchor": "left", "showarrow": False}
        ],
        **_player(epochs, replay.later_stages),
    )


def _player(epochs: list[float], later_stages: dict[int, str]) -> dict[str, Any]:
    def timing(milliseconds: int) -> dict[str, Any]:
        frame, transition = {"duration": milliseconds, "redraw": False}, {"duration": milliseconds, "easing": "linear"}
        return {"frame": frame, "transition": transition, "mode": "immediate", "fromcurrent": True}

    buttons = [
        {"label": "Play", "method": "animate", "args": [None, timing(_FRAME_MS)]},
        {"label": "Pause", "method": "animate", "args": [[None], timing(0)]},
    ]
    steps = [
        {
            "label": later_stages.get(at) or f"Epoch {float(f'{epoch:.2g}' if epoch < 1 else round(epoch, 2)):g}",
            "method": "animate",
            "args": [[str(at)], timing(0)],
        }
        for at, epoch in enumerate(epochs)
    ]
    look = {"bgcolor": "#e8eef3", "font": {"size": 16, "color": "#1c1c1c"}, "showactive": False}
    place = {"x": 0, "xanchor": "left", "y": -0.06, "yanchor": "top"}
    current = {"font": {"size": 16}, "offset": 2}
    return {
        "updatemenus": [{"type": "buttons", "direction": "left", "buttons": buttons, **look, **place}],
        "sliders": [{"steps": steps, "x": 0.15, "len": 0.85, "y": 0, "pad": {"t": 4}, "currentvalue": current}],
    }
