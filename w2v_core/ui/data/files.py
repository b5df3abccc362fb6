"""Adding a file of text, and removing one."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from w2v_core import api
from w2v_core.api import Reading, TextInfo, Workspace
from w2v_core.formatting import counted, some_of
from w2v_core.ui import keys, state
from w2v_core.ui.actions import button, once
from w2v_core.ui.data import reading
from w2v_core.ui.text import USERS_FAULTS, errors_shown, literal, message_of
from w2v_core.ui.uploads import let_go, written_to
from w2v_core.ui.work import live

_UPLOAD = "upload"  # in the session


@dataclass
class _Upload:
    """One that has left the box, and is not stored yet."""

    folder: TemporaryDirectory[str]
    path: Path
    key: str  # of the controls for reading it another way
    refused_as: Reading | None = None
    problem: str = ""


def upload_box(workspace: Workspace) -> None:
    """Store an upload at once and make it the chosen text.

    The box empties even if the upload is refused. A mended file would otherwise be read together with the old one.
    """
    uploads = st.session_state.setdefault("tables_uploaded", 0)
    files = st.file_uploader(
        "Upload your text: tables, text files, or a zip of a folder",
        accept_multiple_files=True,
        key=f"table_upload_{uploads}",
        help="In a CSV, a workbook, JSON or Parquet, each row is a document. Of several text files, each is one. "
        "A file may be compressed as .zip, .gz, .bz2 or .xz.",
    )
    if files:
        with errors_shown():
            folder = TemporaryDirectory()
            st.session_state[_UPLOAD] = _Upload(folder, written_to(Path(folder.name), *files), f"reading_{uploads}")
            st.session_state["tables_uploaded"] += 1
            let_go(*files)
    if upload := st.session_state.get(_UPLOAD):
        _store(upload, workspace)


def _store(upload: _Upload, workspace: Workspace) -> None:
    if (wanted := reading.chosen(upload.key)) != upload.refused_as:
        try:
            with st.spinner("Reading the file"):
                state.remember("text", api.add_upload(upload.path, wanted, workspace=workspace).key)
            _discard_upload()
        except USERS_FAULTS as fault:
            upload.refused_as, upload.problem = wanted, message_of(fault)
        st.rerun()
    st.error(upload.problem, icon=":material/error:")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{upload.path.name} was not added. Mend it and upload it again, or read it another way."))
        button("Dismiss", type="tertiary", icon=":material/close:", on_click=_discard_upload)
    reading.controls(upload.key, None)


def _discard_upload() -> None:
    if upload := st.session_state.pop(_UPLOAD, None):
        upload.folder.cleanup()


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
        clicked = button("Get the plots from Kaggle", icon=":material/download:", help=api.kaggle.CREDIT)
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
        if button("Cancel", icon=":material/close:"):
            api.cancel_plots(workspace)


def remove_button(text: TextInfo) -> None:
    """Its keys name the text, so a click that was meant for one never reaches another."""
    if not text.removable:
        return
    with st.popover("Remove", icon=":material/delete:", key=keys.unique("popover", f"remove_{text.key}")):
        st.markdown(f"Remove the lab's copy of {literal(text.name)}? Models trained on it stay.")
        _warn_of_unfinished_runs(text)
        if button("Remove the file", text.key, type="primary"):
            with errors_shown():
                once("remove", lambda: api.remove_text(text))
                state.forget("text")
                st.rerun()


def _warn_of_unfinished_runs(text: TextInfo) -> None:
    unfinished = api.unfinished_on(text)
    names = [f'"{name}"' for name in unfinished.own]
    if unfinished.of_visitors:
        names.append(f"{counted(unfinished.of_visitors, 'run')} of your visitors")
    if names:
        said = f"These are unfinished, and can't resume until you add the same file again: {some_of(names, 10)}."
        st.warning(literal(said), icon=":material/warning:")
