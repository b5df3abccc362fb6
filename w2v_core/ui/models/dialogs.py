"""Packing, renaming and deleting models and sweeps."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.formatting import counted
from w2v_core.ui import dialogs, downloads, keys, state
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import literal

_CHOICES = ("model", "other", "run")  # those that hold a name


def confirm_delete(models: Sequence[ModelInfo]) -> None:
    dialogs.open_dialog("Delete?", lambda: _ask_to_delete(models))


def pack(model: ModelInfo) -> None:
    dialogs.open_dialog("Pack, to send or hand out", lambda: _offer_pack(model), "medium")


def rename(model: ModelInfo) -> None:
    dialogs.open_dialog("Rename", lambda: _ask_for_name(model))


def _ask_to_delete(models: Sequence[ModelInfo]) -> None:
    st.markdown(f"{', '.join(f'**{literal(model.name)}**' for model in models)} will be gone for good.")
    with st.container(horizontal=True, horizontal_alignment="right"):
        keep = button("Keep it" if len(models) == 1 else "Keep them")
        delete = button("Delete for good", models[0].id, type="primary")
    if delete:
        once(f"delete {models[0].id}", lambda: list(map(api.delete, models)))
        state.forget(*(key for key in _CHOICES if state.remembered(key) in [model.name for model in models]))
    if keep or delete:
        dialogs.close()


def _offer_pack(model: ModelInfo) -> None:
    text, all_rows = False, False
    if offer := api.text_offer(model):
        text = st.toggle("Put the text inside", True, help="Why?, Words and Groups need it.")
        if text and offer.other_rows:
            all_rows = st.toggle(f"Add the {counted(offer.other_rows, 'row')} that the model did not learn from")
    contents = "\n\n".join(map(literal, api.pack_contents(model, text=text, all_rows=all_rows)))
    (st.warning if text else st.info)(contents, icon=":material/folder_zip:")
    st.caption("Whoever gets the file opens it on Models, under Import.")

    def packed() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "pack.zip"
            api.pack(model, path, text=text, all_rows=all_rows)
            return path.read_bytes()

    # The switches are part of its target, so a click never gets more than the page has said would go in.
    label, target = "Download with the text" if text else "Download", f"{model.id} {text} {all_rows}"
    downloads.download_button(label, f"{model.file_stem}.zip", packed, target, type="primary")


def _ask_for_name(model: ModelInfo) -> None:
    with st.form(keys.unique("form", f"rename_{model.id}"), border=False):
        name = st.text_input("New name", model.name)
        clicked = st.form_submit_button("Save", type="primary")
    if clicked:
        renamed = once(f"rename {model.id}", lambda: api.rename(model, name))
        state.choose_for_next_run(**{key: renamed.name for key in _CHOICES if state.remembered(key) == model.name})
        dialogs.close()
