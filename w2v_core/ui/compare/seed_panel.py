"""Training the compared models again under other seeds, to see how steady their lists are."""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.formatting import duration
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.work import runs_progress


def seed_panel(models: Sequence[ModelInfo]) -> None:
    """The button, or the progress of its runs. Nothing, once they are done."""
    found = api.other_seeds(*models)
    if any(run.active for run in found.runs):
        runs_progress(found.runs, "Training under other seeds")
        return
    for obstacle in found.obstacles:
        st.caption(literal(f"Other seeds: {obstacle}"))
    if not found.able:
        return
    wait = duration(found.seconds)
    which = literal(found.able[0].name) if len(found.able) == 1 else "both"
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = button("Try other seeds", icon=":material/casino:")
        st.caption(f"How steady are the lists? This trains {which} {found.seeds} more times, in about {wait}.")
    if clicked:
        with errors_shown():
            once("seeds", lambda: api.start_other_seeds(*models))
            st.rerun()
