"""Renaming and deleting models and sweeps."""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.text import errors_shown, literal

_CHOICES = ("model", "other", "run")  # those that hold a name


@st.dialog("Delete?")
def confirm_delete(models: Sequence[ModelInfo]) -> None:
    st.markdown(f"{', '.join(f'**{literal(model.name)}**' for model in models)} will be gone for good.")
    with st.container(horizontal=True, horizontal_alignment="right"):
        keep = st.button("Keep it" if len(models) == 1 else "Keep them")
        delete = st.button("Delete for good", type="primary")
    with errors_shown():
        if delete:
            once(f"delete {models[0].id}", lambda: list(map(api.delete, models)))
            state.forget(*(key for key in _CHOICES if state.remembered(key) in [model.name for model in models]))
        if keep or delete:
            st.rerun()


@st.dialog("Rename")
def rename(model: ModelInfo) -> None:
    with st.form("rename", border=False):
        name = st.text_input("New name", model.name)
        clicked = st.form_submit_button("Save", type="primary")
    if clicked:
        with errors_shown():
            renamed = once(f"rename {model.id}", lambda: api.rename(model, name))
            st.session_state.update({key: renamed.name for key in _CHOICES if state.remembered(key) == model.name})
            st.rerun()
