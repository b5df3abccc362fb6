"""Getting pretrained vectors: the download, and the progress of that or of an import. The work is another process's."""

import streamlit as st

from w2v_core import api
from w2v_core.api import CATALOGUE, DEFAULT_WORDS, ModelInfo, Source, Workspace
from w2v_core.formatting import size_text
from w2v_core.ui import state
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import errors_shown, literal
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
        button(f"Look in {literal(rest.whole.name)}", on_click=_swap, args=(model, rest.whole))
    elif model.own:
        label = f"Get all {rest.offer.words:,} words ({size_text(rest.offer.size)})"
        if button(label, model.id, icon=":material/download:", help=rest.offer.cost(None)):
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


def _swap(old: ModelInfo | None, new: ModelInfo) -> None:
    key = "model" if old and state.remembered("model") == old.name else "other"
    state.choose_for_next_run(**{key: new.name})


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
    if button(label, type="primary", icon=":material/download:", disabled=busy, help=source.cost(limit)):
        with errors_shown():
            once("download", lambda: api.start_download(source, limit=limit, workspace=workspace))
            st.rerun()
