"""Boxes whose text is stored as soon as it arrives, even if it comes with a click that leads away from the box."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from w2v_core.api import MAX_NOTE
from w2v_core.ui.text import errors_shown

Store = Callable[[str, str], object]  # takes the text, and the one that it was edited from


@dataclass
class _Box:
    stored: str  # as far as this session knows. So an untouched box never overwrites what another tab has written.
    store: Store


def box(label: str, key: str, stored: str, store: Store, height: int) -> None:
    """It takes up what another tab has stored, unless it holds an edit that could not be stored."""
    known = _boxes().get(key)
    is_unsaved = known is not None and st.session_state.get(key, known.stored) != known.stored
    if key not in st.session_state or (st.session_state[key].strip() != stored and not is_unsaved):
        st.session_state[key] = stored
    _boxes()[key] = _Box(known.stored if known and is_unsaved else st.session_state[key], store)
    st.text_area(label, key=key, height=height, max_chars=MAX_NOTE, placeholder="Saved when you leave the box")


def store_edits() -> None:
    """Before a page runs. A callback would not do: a second click can cut one short."""
    for key, one in list(_boxes().items()):
        if (text := st.session_state.get(key, one.stored)) != one.stored:
            with errors_shown():
                one.store(text, one.stored)
                one.stored = text


def _boxes() -> dict[str, _Box]:
    boxes: dict[str, _Box] = st.session_state.setdefault("note_boxes", {})
    return boxes
