"""Getting models in and out, on the Models page."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import streamlit as st

from w2v_core.errors import UserError
from w2v_core.ui import state
from w2v_core.ui.model_picker import close_models
from w2v_core.ui.run_view import describe_run
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.uploads import on_disk
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

_MOST_NUMBERS_DOWNLOADED = 70_000_000  # a download is built in memory, and as text a number takes about 11 bytes


def model_row(workspace: Workspace, entry: Entry) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"row_{entry.folder.name}"):
        with st.container(gap=None):
            colour = "green" if entry.usable else "blue" if entry.active else "red"
            kind = f":gray-badge[{entry.kind}]" if entry.usable else ""
            st.markdown(f"**{literal(entry.name)}** &nbsp; {kind} :{colour}-badge[{entry.status}]")
            st.caption(literal(_summary(entry)))
        if entry.usable:
            with st.popover("Export", icon=":material/download:"):
                _export_buttons(entry)
        if entry.active and st.button("Watch or stop", key=f"watch_{entry.folder.name}"):
            state.remember("run", entry.name)
            st.switch_page(state.page("train"))
        if st.button("Delete", icon=":material/delete:", key=f"delete_{entry.folder.name}", disabled=entry.active):
            _confirm_delete(workspace, entry.name)


def _summary(entry: Entry) -> str:
    if not entry.usable:
        return entry.problem
    if entry.kind != "trained":
        size = f"{entry.outcome['words']:,} words, {entry.outcome['dim']} dimensions"
        return f"{size}, from {entry.record['source']['name']}"
    epochs = f"{round(entry.outcome['share'] * entry.settings.epochs, 2):g} of {entry.settings.epochs:,} epochs"
    return f"{entry.outcome['words']:,} words from {entry.record['corpus']['name']}. {describe_run(entry)}, {epochs}."


def _export_buttons(entry: Entry) -> None:
    if entry.outcome["words"] * entry.outcome["dim"] > _MOST_NUMBERS_DOWNLOADED:
        st.markdown("This model is too large for a download. Run `w2v export NAME vectors.bin` in a terminal.")
        return
    stem = entry.folder.name.rpartition("-")[0]
    for label, suffix in (("Word2vec binary", ".bin"), ("Word2vec text", ".txt")):
        st.download_button(
            f"{label} ({suffix})",
            lambda suffix=suffix: _exported(entry, suffix),  # type: ignore[misc]
            file_name=stem + suffix,
            mime="application/octet-stream",
            key=f"export_{entry.folder.name}{suffix}",
            on_click="ignore",
            width="stretch",
        )


def _exported(entry: Entry, suffix: str) -> bytes:
    from w2v_core.vectors.exporting import write_vectors

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"vectors{suffix}"
        write_vectors(entry.load(), path)
        return path.read_bytes()


@st.dialog("Delete this model?")
def _confirm_delete(workspace: Workspace, name: str) -> None:
    st.markdown(f"**{literal(name)}** will be gone for good.")
    with st.container(horizontal=True, horizontal_alignment="right"):
        keep, delete = st.button("Keep it"), st.button("Delete for good", type="primary")
    with errors_shown():
        if delete:
            close_models()
            models.delete(workspace, name)
        if keep or delete:
            st.rerun()


def import_form(workspace: Workspace) -> None:
    with st.form("import", border=False):
        typed = st.text_input(
            "Path of the file on this machine",
            placeholder="~/Downloads/GoogleNews-vectors-negative300.bin.gz",
            help="Word2vec's binary or text format, plain or compressed. A path has no size limit.",
        )
        upload = st.file_uploader("Or upload a smaller file")
        left, right = st.columns(2)
        name = left.text_input("Name", placeholder="After the file")
        limit = right.number_input(
            "Only the first N words",
            value=None,
            step=50_000,
            placeholder="All",
            help="GoogleNews lists its common words first. All 3,000,000 take 3.6 GB; the first 200,000 take 240 MB.",
        )
        if not st.form_submit_button("Import", type="primary", icon=":material/upload:"):
            return
    typed = typed.strip().strip("\"'")  # Windows's "Copy as path" adds quotes
    with errors_shown(), ExitStack() as stack:
        if bool(typed) == (upload is not None):
            raise UserError("Give either the path of a file or an upload.")
        path = Path(os.path.expanduser(typed)) if upload is None else stack.enter_context(on_disk(upload))
        stem = "GoogleNews" if "googlenews" in path.name.lower().replace("-", "") else path.name.split(".")[0]
        name = name.strip() or models.free_name(workspace, stem or "vectors")
        doing = "Converting the file. Stay on this page until it is done."
        bar = st.progress(0.0, doing)
        stack.callback(bar.empty)
        entry = models.import_file(workspace, path, name, limit, lambda share: bar.progress(share, doing))
        state.remember("other", entry.name)
        st.success(literal(f'Imported "{entry.name}": {_summary(entry)}.'), icon=":material/check:")
        state.link("compare", "Compare it with your model")
