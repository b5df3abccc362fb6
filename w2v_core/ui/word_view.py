"""One word in one model: its neighbours, its vector, or why it is missing."""

import html
from collections.abc import Collection, Sequence

import numpy as np
import streamlit as st

from w2v_core.analysis.lookup import Reason, typed_word
from w2v_core.ui import colours, state
from w2v_core.ui.model_picker import opened
from w2v_core.ui.text import literal
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.words import why_missing


def found_word(workspace: Workspace, entry: Entry, text: str, *, input_key: str, place: str = "") -> str | None:
    """The model's form of what was typed. If it has none, say why and offer words that fill in `input_key`."""
    model = opened(entry)
    word = text if text in model else typed_word(text)
    if not word or word in model:
        return word or None
    missing = why_missing(workspace, entry, model, word)
    if missing.reason is Reason.CASE:
        st.caption(literal(f"{missing.explanation} That form is shown."))
        return missing.suggestions[0]
    st.warning(literal(missing.explanation), icon=":material/search_off:")
    if missing.suggestions:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Try", width="content")
            for at, suggestion in enumerate(missing.suggestions):
                st.button(
                    literal(suggestion), key=f"try_{place}{at}", on_click=state.remember, args=(input_key, suggestion)
                )
    return None


def neighbour_list(
    word: str, neighbours: Sequence[tuple[str, float]], shared: Collection[str] = (), *, narrow: bool = False
) -> None:
    rows = []
    for rank, (neighbour, cosine) in enumerate(neighbours, start=1):
        both = neighbour.lower() in shared
        text = html.escape(neighbour)
        name = f'<td class="w2v-word" title="{text}"><bdi>{text}</bdi>{"<small>in both</small>" if both else ""}</td>'
        cells = (
            f'{name}<td class="w2v-number w2v-short">{cosine:.2f}</td>'
            if narrow
            else f'<td class="w2v-rank">{rank}</td>{name}<td class="w2v-number">{cosine:.4f}</td>'
        )
        rows.append(f'<tr class="w2v-shared">{cells}</tr>' if both else f"<tr>{cells}</tr>")
    st.html(f'<table class="w2v-list"><caption>{html.escape(word)}</caption>{"".join(rows)}</table>')


def vector_strip(vector: np.ndarray, key: str) -> None:
    reach = float(np.abs(vector).max()) or 1.0
    st.echarts_chart(
        {
            "animation": False,
            "grid": {"left": 0, "right": 0, "top": 0, "bottom": 0},
            "tooltip": {"formatter": "Dimension {b}: {@[2]}", "confine": True},
            "xAxis": {"type": "category", "show": False, "data": list(range(1, len(vector) + 1))},
            "yAxis": {"type": "category", "show": False, "data": [""]},
            "visualMap": {
                "show": False,
                "min": -reach,
                "max": reach,
                "inRange": {"color": [colours.BLUE, "#f7f7f7", colours.RED]},
            },
            "series": [
                {
                    "type": "heatmap",
                    "itemStyle": {"borderWidth": 0},
                    "data": [[at, 0, round(float(x), 4)] for at, x in enumerate(vector)],
                }
            ],
        },
        height=40,
        key=key,
        alt="The word's vector as a strip of colour",
    )
    st.caption(f"The word's {len(vector)} numbers, on a scale from {-reach:.2f} (blue) to {reach:.2f} (orange)")
