"""One word in one model: its neighbours, its vector, or why it is missing."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.analysis.lookup import typed_word
from w2v_core.analysis.matching import form_of
from w2v_core.ui import colours, state, tables
from w2v_core.ui.model_picker import opened, opened_beside
from w2v_core.ui.text import literal
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.words import why_missing


def found_word(
    workspace: Workspace, entry: Entry, text: str, *, input_key: str, beside: Sequence[Entry] = ()
) -> str | None:
    """The model's form of what was typed. If it has none, say why and offer words that fill in `input_key`."""
    model = opened(entry)
    if not text.strip() and text not in model:
        return None
    if form := form_of(model, text, opened_beside(entry, beside)):
        return form
    missing, place = why_missing(workspace, entry, model, typed_word(text)), entry.name
    st.warning(literal(missing.explanation), icon=":material/search_off:")
    if missing.suggestions:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Try", width="content")
            for at, suggestion in enumerate(missing.suggestions):
                st.button(
                    literal(suggestion), key=f"try_{place}{at}", on_click=state.remember, args=(input_key, suggestion)
                )
    return None


def known_forms(entry: Entry, texts: Sequence[str], beside: Sequence[Entry] = ()) -> list[str]:
    """The model's forms of those words that it has. A caption names the others, and any change of letter case."""
    others = opened_beside(entry, beside)
    forms = {text: form_of(opened(entry), text, others) for text in texts}
    if missing := [text for text, form in forms.items() if form is None]:
        st.caption(f":orange[Not in {literal(entry.name)}:] {literal(_some(missing))}")
    if recased := [form for text, form in forms.items() if form and form not in (text.lower(), typed_word(text))]:
        st.caption(f"Taken as: {literal(_some(recased))}")
    return list(dict.fromkeys(filter(None, forms.values())))


def _some(words: list[str]) -> str:
    return ", ".join(word[:40] for word in words[:30]) + (f" and {len(words) - 30:,} more" if len(words) > 30 else "")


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
