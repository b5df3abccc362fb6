"""Which words the lists of neighbours hold. The choice is one for all pages."""

from collections.abc import Mapping
from typing import TypedDict

import streamlit as st

from w2v_core.ui import keys, sheet, state
from w2v_core.ui.text import literal

_WHY = (
    "A rare word's vector is mostly luck, and some always land close. The floor follows the size of the text, "
    "and is lower for a word that is rare itself."
)


class Options(TypedDict):
    min_count: int | None
    hide_names: bool


def chosen() -> Options:
    return {"min_count": 1 if _is_on("rare_words") else None, "hide_names": _is_on("hide_names")}


def floor_line(floors: Mapping[str, int]) -> None:
    """Once on a page. It takes the floor of each list that is from a trained model, by a name for the list."""
    values, options = set(floors.values()), chosen()
    if values <= {1}:
        said = "Rare words are listed too." if options["min_count"] and floors else "No word is too rare to be listed."
    elif len(values) == 1:
        said = f"Only words seen {max(values):,} times or more are listed."
    else:
        each = ", ".join(f"{floor:,} for {name}" for name, floor in floors.items())
        said = f"Only words seen often enough are listed: {each}."
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key=keys.box("listing")):
        if floors:
            st.caption(literal(said), help=_WHY, width="content")
            sheet.keep_method(literal(said + " Names are hidden." * options["hide_names"]))
        switches(rare_words=bool(values - {1} or (floors and options["min_count"])))


def switches(*, rare_words: bool) -> None:
    if rare_words:
        _switch("rare_words", "List rare words")
    _switch("hide_names", "Hide names", "Words that nearly always have a capital letter inside a sentence.")


def _is_on(key: str) -> bool:
    on = st.session_state.get(key, st.query_params.get(key) == "true")
    state.in_url(key, "true" if on else None)
    return bool(on)


def _switch(key: str, label: str, help: str | None = None) -> None:
    st.session_state[key] = _is_on(key)
    st.toggle(label, key=key, help=help, persist_state="session")
