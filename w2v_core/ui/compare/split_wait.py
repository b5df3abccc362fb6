"""The wait for a split's four runs, after which Compare opens on its halves."""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.compare.seed_panel import runs_progress
from w2v_core.ui.text import literal
from w2v_core.workspace import models, splits
from w2v_core.workspace.entry import Status
from w2v_core.workspace.home import Workspace


def wait_for_split(workspace: Workspace) -> None:
    """Ends the page here while the chosen pair is still training."""
    by_name = {entry.name: entry for entry in models.entries(workspace)}
    first, second = (by_name.get(state.remembered(key) or "") for key in ("model", "other"))
    if not first or not second or not (shuffled := splits.shuffled_runs(first, second)):
        return
    runs = [first, second, *shuffled]
    if any(run.active for run in runs):
        st.query_params.update(model=first.name, other=second.name, view=state.remembered("view") or "models")
        st.markdown(
            f"Training **{literal(first.name)}** and **{literal(second.name)}**, and a shuffled split of the two."
        )
        runs_progress([run.folder for run in runs], "Training")
        st.stop()
    for run in runs:
        if run.status is not Status.READY:
            st.warning(literal(f'"{run.name}" did not finish, so chance is not measured. {run.problem}'))
            break
