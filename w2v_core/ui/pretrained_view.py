"""Getting pretrained vectors: the download, the import and their progress. The work is another process's."""

import os
from contextlib import ExitStack
from pathlib import Path

import streamlit as st

from w2v_core import api
from w2v_core.api import CATALOGUE, DEFAULT_WORDS, ModelInfo, Source, Workspace
from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.uploads import let_go, on_disk
from w2v_core.ui.work import live, stop_button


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
    if limit:
        st.caption(api.RARE_NEIGHBOURS)
    _download_button(workspace, source, limit, f"Download {source.name}")


def offer_rest(model: ModelInfo) -> None:
    """Where a word is missing from the start of a download."""
    if model.trained or not (rest := api.rest_of(model)):
        return
    if rest.whole and rest.whole.active:
        progress(rest.whole, in_place_of=model)
    elif rest.whole:
        st.button(
            f"Look in {literal(rest.whole.name)}", key=f"whole_{model.id}", on_click=_swap, args=(model, rest.whole)
        )
    elif model.own:
        label = f"Get all {rest.offer.words:,} words ({size_text(rest.offer.size)})"
        if st.button(label, icon=":material/download:", key=f"rest_{model.id}", help=rest.offer.cost(None)):
            with errors_shown():
                once("download", lambda: api.start_rest(rest.offer, workspace=state.workspace()))
                st.rerun()
        _say_why_unfinished(rest.offer, state.workspace())


def offer_googlenews(workspace: Workspace) -> None:
    """For a page that has no pretrained model to show: the button, or the progress of one that is coming."""
    if workspace.host:
        return
    source = CATALOGUE["google-news"]
    if coming := next((one for one in api.list_models(workspace=workspace) if one.active and not one.trained), None):
        progress(coming)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Download GoogleNews ({size_text(source.bytes_for(DEFAULT_WORDS))})"
        _download_button(workspace, source, DEFAULT_WORDS, label)
        state.link("models", "Other pretrained vectors")
    _say_why_unfinished(source, workspace)


def _say_why_unfinished(source: Source, workspace: Workspace) -> None:
    for model in api.unfinished_downloads(source, workspace=workspace)[:1]:
        st.warning(literal(model.problem or ""), icon=":material/warning:")


def import_form(workspace: Workspace) -> None:
    if said := st.session_state.pop("unpacked", None):
        st.success(literal(said), icon=":material/check:")
    imports = st.session_state.get("imports", 0)
    with st.form("import", border=False):
        typed = (
            ""
            if workspace.host
            else st.text_input(
                "Path of the file on this machine",
                placeholder="~/Downloads/GoogleNews-vectors-negative300.bin.gz",
                help="A pack; or word2vec's binary or text format, GloVe's, or fastText's .vec, plain or compressed.",
            )
        )
        upload = st.file_uploader(
            "Upload a file" if workspace.host else "Or upload a smaller file", key=f"import_{imports}"
        )
        row = st.container(horizontal=True)
        name = row.text_input("Name", placeholder="After the file")
        limit = row.number_input(
            "Only the first N words", value=None, step=50_000, placeholder="All", help="Common words come first."
        )
        encodings = [one for one in api.ENCODINGS if one != "utf-16"]
        encoding = row.selectbox("Encoding", encodings, format_func=api.ENCODINGS.__getitem__)
        if not st.form_submit_button("Import", icon=":material/upload:"):
            return
    typed = typed.strip().strip("\"'")  # Windows's "Copy as path" adds quotes
    with errors_shown(), ExitStack() as stack:
        if bool(typed) == (upload is not None):
            raise UserError("Choose a file to upload." if workspace.host else "Give either a path or an upload.")
        path = Path(os.path.expanduser(typed)) if upload is None else stack.enter_context(on_disk(upload))
        action = f"import {upload.file_id if upload else typed} {name} {encoding}"
        with st.spinner("Importing"):
            opened = once(
                action,
                lambda: api.start_import(
                    path, name=name, limit=limit, encoding=encoding, upload=not typed, workspace=workspace
                ),
            )
        if opened:
            st.session_state.update(model=opened.name, unpacked=f'Imported "{opened.name}". {opened.about}')
        if upload:
            st.session_state["imports"] = imports + 1
            let_go(upload)
        st.rerun()


def _swap(old: ModelInfo | None, new: ModelInfo) -> None:
    state.remember("model" if old and state.remembered("model") == old.name else "other", new.name)


def progress(model: ModelInfo, in_place_of: ModelInfo | None = None) -> None:
    def bar() -> None:
        now = api.progress(model)
        if not now.model.active:
            if now.model.usable:
                _swap(in_place_of, model)
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(now.share, literal(f"{model.name}: {'Cancelling.' if now.stopping else now.note}"))
            stop_button([model], "Cancel")

    live(bar, 1)


def _download_button(workspace: Workspace, source: Source, limit: int | None, label: str) -> None:
    busy = any(model.active for model in api.unfinished_downloads(source, workspace=workspace))
    if st.button(label, type="primary", icon=":material/download:", disabled=busy, help=source.cost(limit)):
        with errors_shown():
            once("download", lambda: api.start_download(source, limit=limit, workspace=workspace))
            st.rerun()
