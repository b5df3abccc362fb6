"""Importing a pack or a file of vectors. A dialog says how it goes, since the form may be far down the page."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from w2v_core import api
from w2v_core.api import Imported, ModelInfo, Workspace
from w2v_core.errors import UserError
from w2v_core.ui import dialogs, keys, state
from w2v_core.ui.actions import once
from w2v_core.ui.pretrained_view import progress
from w2v_core.ui.text import USERS_FAULTS, literal, message_of
from w2v_core.ui.uploads import let_go, on_disk


@dataclass
class _Import:
    workspace: Workspace
    path: str  # as typed
    upload: UploadedFile | None
    name: str
    limit: int | None
    encoding: str
    started: Imported | ModelInfo | None = None
    problem: str = ""

    def start(self) -> Imported | ModelInfo:
        if bool(self.path) == (self.upload is not None):
            raise UserError("Choose a file to upload." if self.workspace.host else "Give either a path or an upload.")
        with ExitStack() as stack:
            path = stack.enter_context(on_disk(self.upload)) if self.upload else Path(os.path.expanduser(self.path))
            return api.start_import(
                path,
                name=self.name,
                limit=self.limit,
                encoding=self.encoding,
                upload=self.upload is not None,
                workspace=self.workspace,
            )


def import_form(workspace: Workspace) -> None:
    """It empties once an import has started, so that a second press imports nothing twice."""
    imports, path = st.session_state.get("imports", 0), ""
    with st.form(keys.unique("form", f"import_{imports}"), border=False):
        if not workspace.host:
            path = st.text_input(
                "Path of the file on this machine",
                placeholder="~/Downloads/GoogleNews-vectors-negative300.bin.gz",
                help="A pack; or word2vec's binary or text format, GloVe's, or fastText's .vec, plain or compressed.",
            )
        upload = st.file_uploader("Upload a file" if workspace.host else "Or upload a smaller file")
        row = st.container(horizontal=True)
        name = row.text_input("Name", placeholder="After the file")
        limit = row.number_input(
            "Only the first N words", value=None, step=50_000, placeholder="All", help="Common words come first."
        )
        encodings = [one for one in api.ENCODINGS if one != "utf-16"]
        encoding = row.selectbox("Encoding", encodings, format_func=api.ENCODINGS.__getitem__)
        clicked = st.form_submit_button("Import", icon=":material/upload:")
    if clicked:
        path = path.strip().strip("\"'")  # Windows's "Copy as path" adds quotes
        wanted = _Import(workspace, path, upload, name, limit, encoding)
        dialogs.open_dialog("Import", lambda: _report(wanted))


def _report(wanted: _Import) -> None:
    if not (wanted.started or wanted.problem):
        _start(wanted)
    if wanted.started is None:
        st.error(wanted.problem, icon=":material/error:")
    elif (model := api.find_model(wanted.started)).active:
        progress(model)
        st.caption("It goes on if you close this.")
    elif model.usable:
        about = wanted.started.about if isinstance(wanted.started, Imported) else ""
        said = f'Imported "{model.name}": {model.words:,} words, {model.dim} dimensions. {about}'
        st.success(literal(said), icon=":material/check:")
        state.link("compare", "Open Compare")
    else:
        st.error(literal(model.problem or ""), icon=":material/error:")


def _start(wanted: _Import) -> None:
    source = wanted.upload.file_id if wanted.upload else wanted.path
    try:
        with st.spinner("Importing", show_time=True):
            wanted.started = once(f"import {source} {wanted.name} {wanted.limit} {wanted.encoding}", wanted.start)
    except USERS_FAULTS as fault:
        wanted.problem = message_of(fault)
        return
    if isinstance(wanted.started, Imported):
        state.remember("model", wanted.started.name)
    if wanted.upload:
        let_go(wanted.upload)
        wanted.upload = None
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1
    st.rerun()
