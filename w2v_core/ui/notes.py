"""Boxes whose text is stored as soon as it arrives, even if it comes with a click that leads away from the box."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from w2v_core.api import MAX_NOTE
from w2v_core.ui.text import errors_shown


@dataclass
class _Box:
    stored: str  # as far as this session knows. So an untouched box never overwrites what another tab has written.
    store: Callable[[str], object]


def box(label: str, key: str, stored: str, store: Callable[[str], object], height: int) -> None:
    if key not in st.session_state:
        st.session_state[key] = stored
    _boxes()[key] = _Box(st.session_state[key], store)
    st.text_area(label, key=key, height=height, max_chars=MAX_NOTE, placeholder="Saved when you leave the box")


def store_edits() -> None:
    """Before a page runs. A callback would not do: a second click can cut one short."""
    for key, one in list(_boxes().items()):
        if (text := st.session_state.get(key, one.stored)) != one.stored:
            with errors_shown():
                one.store(text)
            one.stored = text


def _boxes() -> dict[str, _Box]:
    boxes: dict[str, _Box] = st.session_state.setdefault("note_boxes", {})
    return boxes
