"""The wait for a split's two runs, after which Compare opens on its halves."""

import streamlit as st

from w2v_core import api
from w2v_core.api import Status, Workspace
from w2v_core.errors import GoneError
from w2v_core.ui import state
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import literal
from w2v_core.ui.work import runs_progress


def wait_for_split(workspace: Workspace) -> None:
    """Ends the page here while the chosen pair is still training."""
    first, second = state.remembered("model"), state.remembered("other")
    try:
        runs = api.split_runs(first, second, workspace=workspace) if first and second else []
    except GoneError:  # the picker says so
        return
    if not runs or not runs[0].own:
        return
    if any(run.active for run in runs):
        st.query_params.update(model=runs[0].name, other=runs[1].name, view=state.remembered("view") or "models")
        st.markdown(f"Training **{literal(runs[0].name)}** and **{literal(runs[1].name)}**.")
        runs_progress(runs, "Training")
        st.stop()
    if unfinished := [run for run in runs if run.status is not Status.READY]:
        st.warning(
            literal(f'"{unfinished[0].name}" is {unfinished[0].status}, so the halves are not alike in their training.')
        )
        if (again := [run for run in unfinished if run.resumable]) and button("Resume the split"):
            once("resume", lambda: api.start_resume(*again))
            st.rerun()
        if not all(run.usable for run in runs):  # or the picker would put another model in its place
            state.link("models", "Go to Models")
            st.stop()
