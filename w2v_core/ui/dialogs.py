"""The dialog that is open. It is drawn after the page, and stays until it is closed, however often the page runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NoReturn

import streamlit as st

from w2v_core.ui import keys, saving, state

Width = Literal["small", "medium", "large"]


@dataclass
class _Dialog:
    title: str  # in Markdown
    body: Callable[[], object]
    width: Width
    is_drawn: bool = False


def open_dialog(title: str, body: Callable[[], object], width: Width = "small") -> None:
    """It takes the place of any other. A callback may call this too."""
    st.session_state[state.OPEN_DIALOG] = _Dialog(title, body, width)


def close() -> NoReturn:
    st.session_state.pop(state.OPEN_DIALOG, None)
    st.rerun()


def draw_open_dialog() -> None:
    dialog: _Dialog | None = st.session_state.get(state.OPEN_DIALOG)
    if dialog is None:
        return

    def body() -> None:
        with saving.in_dialog():
            dialog.body()

    def dismissed() -> None:
        if st.session_state.get(state.OPEN_DIALOG) is dialog:  # the same click may have opened the next
            del st.session_state[state.OPEN_DIALOG]

    dialog.is_drawn = True
    st.dialog(dialog.title, width=dialog.width, on_dismiss=dismissed)(as_fragment(body))()


def as_fragment(draw: Callable[[], object]) -> Callable[[], None]:
    """Wrap a part of a page that Streamlit may run alone. If it opens a dialog, the whole page runs to draw that."""

    def draw_new_dialog() -> None:
        if (dialog := st.session_state.get(state.OPEN_DIALOG)) and not dialog.is_drawn:
            st.rerun()

    return keys.in_fragment(draw, after_running_alone=draw_new_dialog)
