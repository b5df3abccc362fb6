"""Starting a run from a page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Part, Workspace
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.corpus_picker import SAMPLE, ChosenText
from w2v_core.ui.text import errors_shown, literal


def start_controls(chosen: ChosenText, part: Part | None, settings: dict[str, Any], models: int) -> None:
    """The name, the button and the estimate. The name's box empties when the number of `models` changes."""
    text, column, preview = chosen.text, chosen.column, None
    with st.container(), errors_shown():  # above the button, where it is seen
        preview = api.preview(text, column=column, part=part, **settings)
    refusal = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Model name", placeholder=preview.name if preview else None, key=f"name_{models}")
        clicked = st.button("Start", type="primary", icon=":material/play_arrow:")
    if not preview:
        return
    st.markdown(
        f":material/schedule: **{preview.estimate}** {preview.vocabulary:,} words on the {literal(preview.device)}."
    )
    if preview.device_reason:
        st.caption(literal(preview.device_reason))
    if clicked and not chosen.replaced:
        with refusal, errors_shown():
            _start(lambda: api.start_training(text, name=name, column=column, part=part, **settings))
            st.rerun()


def start_on_sample(workspace: Workspace) -> None:
    with st.spinner("Reading the sample"):
        _start(lambda: api.start_training(api.sample_text(workspace=workspace)))
    state.remember("text", SAMPLE)


def _start(start: Callable[[], ModelInfo]) -> None:
    """The run becomes the one that Train shows, and that Map and Compare open on."""
    name = once("start", start).name
    state.remember("run", name)
    state.remember("model", name)
