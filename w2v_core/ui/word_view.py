"""One word in one model: its neighbours, its vector, or why it is missing."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import MissingWordError, ModelInfo
from w2v_core.ui import colours, state, tables
from w2v_core.ui.text import literal


def found_word(model: ModelInfo, text: str, *, input_key: str, beside: Sequence[ModelInfo] = ()) -> api.Form | None:
    """The model's form of what was typed. If it has none, say why and offer words that fill in `input_key`."""
    try:
        return api.look_up(model, text, beside=[other for other in beside if other is not model])
    except MissingWordError as missing:
        if text.strip():
            _explain(missing, f"try_{model.id}", input_key)
        return None


def _explain(missing: MissingWordError, key: str, input_key: str) -> None:
    st.warning(literal(missing.explanation), icon=":material/search_off:")
    if missing.suggestions:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Try", width="content")
            for at, word in enumerate(missing.suggestions):
                st.button(literal(word), key=f"{key}_{at}", on_click=state.remember, args=(input_key, word))


def nearest_list(model: ModelInfo, word: str, count: int) -> None:
    neighbour_list("", [(one.word, one.similarity) for one in api.neighbours(model, word, count)])


def neighbour_list(word: str, neighbours: Sequence[tuple[str, float]]) -> None:
    rows = [[tables.text(neighbour), tables.number(cosine, ".2f")] for neighbour, cosine in neighbours]
    st.html(tables.table(rows, widths=["", "3em"], caption=word))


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
