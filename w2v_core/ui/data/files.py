"""Adding a file of text, and removing one."""

import streamlit as st

from w2v_core import api
from w2v_core.api import TextInfo, Workspace
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.data import reading
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.uploads import let_go, on_disk
from w2v_core.ui.work import live


def upload_box(workspace: Workspace) -> None:
    """Store an upload at once and make it the chosen text. The box then empties."""
    uploads = st.session_state.setdefault("tables_uploaded", 0)
    files = st.file_uploader(
        "Upload your text: tables, text files, or a zip of a folder",
        accept_multiple_files=True,
        key=f"table_upload_{uploads}",
        help="In a CSV, a workbook, JSON or Parquet, each row is a document. Of several text files, each is one. "
        "A file may be compressed as .zip, .gz, .bz2 or .xz.",
    )
    if not files:
        return
    key = f"reading_{files[0].file_id}"
    with errors_shown(), st.spinner("Reading the file"), on_disk(*files) as path:
        state.remember("text", api.add_upload(path, reading.chosen(key), workspace=workspace).key)
        st.session_state["tables_uploaded"] += 1
        let_go(*files)
        st.rerun()
    reading.controls(key, None)  # it was refused, and may be read another way


def kaggle_button(workspace: Workspace) -> None:
    """Or the progress of that download. Its text becomes the chosen one."""
    if workspace.host:
        return
    if (now := api.plots_progress(workspace)) and now.active:
        st.session_state["awaits_plots"] = True
        live(lambda: _kaggle_progress(workspace), 1)
        return
    if st.session_state.pop("awaits_plots", False) and now and now.table:
        state.remember("text", now.table)
    if any(text.name == api.kaggle.FILE for text in api.list_texts(workspace=workspace)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button("Get the plots from Kaggle", icon=":material/download:", help=api.kaggle.CREDIT)
        st.caption(api.kaggle.SIZE)
    if clicked:
        with errors_shown():
            api.start_plots(workspace)
            st.session_state["awaits_plots"] = True
            st.rerun()
    if now and now.note:
        st.warning(literal(now.note), icon=":material/warning:")


def _kaggle_progress(workspace: Workspace) -> None:
    if not (now := api.plots_progress(workspace)) or not now.active:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(now.share, f"{now.note} You may leave this page.")
        if st.button("Cancel", icon=":material/close:"):
            api.cancel_plots(workspace)


def remove_button(text: TextInfo) -> None:
    """Its keys name the text, so a click that was meant for one never reaches another."""
    if not text.removable:
        return
    with st.popover("Remove", icon=":material/delete:", key=f"remove_{text.key}"):
        st.markdown(f"Remove the lab's copy of {literal(text.name)}? Models trained on it stay.")
        if st.button("Remove the file", type="primary", key=f"really_remove_{text.key}"):
            with errors_shown():
                once("remove", lambda: api.remove_text(text))
                state.forget("text")
                st.rerun()
