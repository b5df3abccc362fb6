"""The wait for a split's four runs, after which Compare opens on its halves."""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.compare.seed_panel import runs_progress
from w2v_core.ui.text import literal
from w2v_core.workspace import models, splits
from w2v_core.workspace.entry import Status
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch
from w2v_core.workspace.runs import resume


def wait_for_split(workspace: Workspace) -> None:
    """Ends the page here while the chosen pair is still training."""
    by_name = {entry.name: entry for entry in models.entries(workspace)}
    first, second = (by_name.get(state.remembered(key) or "") for key in ("model", "other"))
    if not first or not second or not (shuffled := splits.shuffled_runs(first, second)):
        return
    runs = [first, second, *shuffled]
    if not workspace.owns(first.folder):
        return
    if any(run.active for run in runs):
        st.query_params.update(model=first.name, other=second.name, view=state.remembered("view") or "models")
        st.markdown(
            f"Training **{literal(first.name)}** and **{literal(second.name)}**, and a shuffled split of the two."
        )
        runs_progress(workspace, [run.folder for run in runs], "Training")
        st.stop()
    if unfinished := [run for run in runs if run.status is not Status.READY]:
        st.warning(literal(f'"{unfinished[0].name}" is {unfinished[0].status}, so the noise is not measured.'))
        if (again := [run for run in unfinished if run.resumable]) and st.button("Resume the split"):
            launch(workspace, *[resume(workspace, run) for run in again])
            st.rerun()
