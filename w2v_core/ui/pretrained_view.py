"""Getting pretrained vectors: the download, the import and their progress. The work is another process's."""

import os
from contextlib import ExitStack
from pathlib import Path

import streamlit as st

from w2v_core.errors import UserError, size_text
from w2v_core.ui import state
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.uploads import on_disk
from w2v_core.vectors.catalogue import CATALOGUE, DEFAULT_WORDS, Source
from w2v_core.workspace import models, pretrained
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch


def download_form(workspace: Workspace) -> None:
    labels = {key: source.name for key, source in CATALOGUE.items()}
    source = CATALOGUE[state.view("source", labels, "Vectors")]
    st.caption(source.about)
    limit = st.radio(
        "Words",
        [DEFAULT_WORDS, None],
        format_func=lambda limit: f"The {limit:,} most frequent words" if limit else f"All {source.words:,}",
        captions=[
            f"{size_text(source.bytes_for(limit))} to download, {size_text(source.disk_for(limit))} on disk"
            for limit in (DEFAULT_WORDS, None)
        ],
        key=f"words_{source.release}",
        label_visibility="collapsed",
    )
    _download_button(workspace, source, limit, f"Download {source.name}")


def offer_googlenews(workspace: Workspace) -> None:
    """For a page that has no pretrained model to show: the button, or the progress of one that is coming."""
    if workspace.host:
        return
    source = CATALOGUE["google-news"]
    if coming := next((entry for entry in models.entries(workspace) if entry.active and not entry.is_run), None):
        progress(coming)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Download GoogleNews ({size_text(source.bytes_for(DEFAULT_WORDS))})"
        _download_button(workspace, source, DEFAULT_WORDS, label)
        state.link("models", "Other pretrained vectors")
    for entry in pretrained.unfinished_downloads(workspace, source)[:1]:
        st.warning(literal(entry.problem), icon=":material/warning:")


def import_form(workspace: Workspace) -> None:
    with st.form("import", border=False):
        typed = (
            ""
            if workspace.host
            else st.text_input(
                "Path of the file on this machine",
                placeholder="~/Downloads/GoogleNews-vectors-negative300.bin.gz",
                help="Word2vec's binary or text format, GloVe's, or fastText's .vec, plain or compressed.",
            )
        )
        upload = st.file_uploader("Upload a file" if workspace.host else "Or upload a smaller file")
        left, right = st.columns(2)
        name = left.text_input("Name", placeholder="After the file")
        limit = right.number_input(
            "Only the first N words", value=None, step=50_000, placeholder="All", help="Common words come first."
        )
        if not st.form_submit_button("Import", icon=":material/upload:"):
            return
    typed = typed.strip().strip("\"'")  # Windows's "Copy as path" adds quotes
    with errors_shown(), ExitStack() as stack:
        if bool(typed) == (upload is not None):
            raise UserError("Choose a file to upload." if workspace.host else "Give either a path or an upload.")
        path = Path(os.path.expanduser(typed)) if upload is None else stack.enter_context(on_disk(upload))
        stem = "GoogleNews" if "googlenews" in path.name.lower().replace("-", "") else path.name.split(".")[0]
        name = name.strip() or models.free_name(workspace, stem or "vectors")
        _start(workspace, pretrained.create_import(workspace, path, name, limit, move=upload is not None))


def progress(entry: Entry) -> None:
    st.fragment(_progress, run_every=1)(entry.folder)


def _progress(folder: Path) -> None:
    entry = Entry(folder)
    if not entry.active:
        if entry.usable:
            state.remember("other", entry.name)
        st.rerun()
    text, share = entry.latest_note()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(share, 1.0), literal(f"{entry.name}: {'Cancelling.' if entry.stop_requested() else text}"))
        st.button("Cancel", icon=":material/close:", on_click=entry.request_stop, key=f"cancel_{folder.name}")


def _download_button(workspace: Workspace, source: Source, limit: int | None, label: str) -> None:
    unfinished = pretrained.unfinished_downloads(workspace, source)
    busy = any(entry.active for entry in unfinished)
    if st.button(label, type="primary", icon=":material/download:", disabled=busy, help=source.cost(limit)):
        with errors_shown():
            name = unfinished[0].name if unfinished else models.free_name(workspace, source.name)
            _start(workspace, pretrained.create_download(workspace, source, name, limit))


def _start(workspace: Workspace, entry: Entry) -> None:
    launch(workspace, entry)
    st.rerun()
