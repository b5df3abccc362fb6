"""A run's watched words: their neighbours, and a small map on which they move."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import colours, keys, listing, sheet
from w2v_core.ui.text import errors_shown
from w2v_core.ui.word_view import neighbour_list

_GLIDE_MS = 250
_TITLE = "The watched words and their neighbours"


def lists(model: ModelInfo) -> None:
    key, found = f"watch_{model.id}", api.watched(model, **listing.chosen())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Words to watch", help=f"Type up to {api.MOST_WATCHED} words, at any time.", width="content")
        typed = st.text_input(
            "Words to watch",
            ", ".join(found),
            key=key,
            max_chars=api.MAX_TYPED,
            placeholder="Words, with commas between",
            label_visibility="collapsed",
            on_change=st.session_state.update,
            args=[{"watch_typed": key}],
        )
    if st.session_state.pop("watch_typed", None) == key:  # not in the callback, where an error would end the page
        with errors_shown():
            api.watch(model, typed)
        found = api.watched(model, **listing.chosen())
    for (word, neighbours), cell in zip(found.items(), st.columns(max(3, len(found))), strict=False):
        with cell:
            guess = neighbours and neighbours[0].guess
            neighbour_list(f"{word.replace('_', ' ')} (a guess)" if guess else word, neighbours or [])
            if not neighbours:
                st.caption(
                    "Waiting for the run" if neighbours is None else "Not in the vocabulary: absent, or too rare."
                )
    if floors := {word: neighbours.min_count for word, neighbours in found.items() if neighbours}:
        listing.floor_line(floors)


def small_map(model: ModelInfo) -> None:
    places, leads = api.watched_map(model, **listing.chosen()), set[int]()
    points: list[dict[str, Any]] = []
    for word, (x, y, group) in places.items():
        lead, colour = group not in leads, colours.CLUSTERS[group]
        leads.add(group)
        label = {"fontSize": 16 if lead else 13, "fontWeight": "bold" if lead else "normal"}
        points.append(
            {
                "name": word,
                "value": [x, y],
                "symbolSize": 13 if lead else 7,
                "itemStyle": {"color": colour},
                "label": label,
            }
        )
    ink = "#f0f0f0" if st.context.theme.type == "dark" else "#303030"
    axis = {"show": False, "min": -1, "max": 1}
    st.echarts_chart(
        {
            "animationDuration": _GLIDE_MS,
            "animationDurationUpdate": _GLIDE_MS,
            "grid": {"left": 40, "right": 40, "top": 42, "bottom": 8},
            "title": {
                "text": _TITLE,
                "left": "center",
                "top": 3,
                "textStyle": {"fontSize": 13, "fontWeight": "normal"},
            },
            "tooltip": {"show": False},
            "xAxis": axis,
            "yAxis": axis,
            "series": [
                {
                    "type": "scatter",
                    "data": points,
                    "label": {"show": True, "formatter": "{b}", "position": "top", "distance": 1, "color": ink},
                    "labelLayout": {"hideOverlap": True},
                }
            ],
        },
        height=290,
        key=keys.unique("chart", "watched_map"),
        alt=_TITLE,
    )
    if places:
        sheet.keep_figure(_TITLE, lambda: _on_paper(places), [model])


def _on_paper(places: Mapping[str, tuple[float, float, int]]) -> object:
    from w2v_core.ui.figures import word_figure  # loads Plotly

    fills = [colours.CLUSTERS[group] for _, _, group in places.values()]
    return word_figure(list(places), np.array(list(places.values()))[:, :2], (720, 420), color=fills)
