"""Starting a run or a sweep from a page, and giving it the page."""

import time
from collections.abc import Callable

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Workspace
from w2v_core.ui import keys, state
from w2v_core.ui.actions import once
from w2v_core.ui.corpus_picker import SAMPLE

_JUST_OPENED, _OPENED_AT = "run_just_opened", "run_opened_at"
_FIRST_REPORTS = 3
_PATIENCE = 0.7  # seconds


def start_on_sample(workspace: Workspace) -> None:
    with st.spinner("Reading the sample"):
        start(lambda: api.start_training(api.sample_text(workspace=workspace)))
    state.remember("text", SAMPLE)


def start(launch: Callable[[], ModelInfo]) -> None:
    """It becomes what Train shows; and a run, what Map and Compare open on."""
    started = once("start", launch)
    open_next(started.name, model=not started.is_sweep)


def open_next(name: str, *, model: bool = False) -> None:
    """In the page's next run: its widgets may have been drawn already in this one."""
    st.session_state[_JUST_OPENED] = name
    if model:
        state.remember("model", name)


def take_up_opened() -> bool:
    """Before the page's widgets are drawn."""
    if name := st.session_state.get(_JUST_OPENED):
        st.session_state.update({"run": name, "runs": "watch", _OPENED_AT: time.monotonic()})
        state.in_url("form", "folded")
        del st.session_state[_JUST_OPENED]
    return bool(name)


def scroll_to_opened() -> None:
    """On a phone, Start is a long way down. The script runs again whenever its text changes."""
    when = st.session_state.get(_OPENED_AT)
    script = f"document.querySelector('[data-testid=stMain]')?.scrollTo(0, 0) /* {when} */"
    st.container(key=keys.box("scroller")).html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def draw_first_reports(run: ModelInfo) -> None:
    """As soon as there are some. The browser lays out the page meanwhile, and the timer would come later."""
    until = time.monotonic() + _PATIENCE
    while run.active and not run.is_sweep and time.monotonic() < until:
        if len(api.progress(run).curve) >= _FIRST_REPORTS:
            st.rerun()
        time.sleep(0.02)
