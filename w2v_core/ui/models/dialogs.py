"""Packing, renaming and deleting models and sweeps."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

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


@st.dialog("Pack, to send or hand out")
@errors_shown()
def pack(model: ModelInfo) -> None:
    text = api.has_own_text(model) and st.toggle("Put the text inside", True, help="Why?, Words and Groups need it.")
    contents = api.pack_contents(model, text=text)
    (st.warning if text else st.info)(literal(contents), icon=":material/folder_zip:")
    st.caption("Whoever gets the file opens it on Models, under Import.")

    def packed() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            return Path(api.pack(model, Path(folder) / "pack.zip", text=text).paths[0]).read_bytes()

    label, name = "Download with the text" if text else "Download", f"{model.file_stem}.zip"
    st.download_button(label, packed, name, "application/zip", on_click="ignore", type="primary")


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
