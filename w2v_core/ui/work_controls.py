"""What the pages say about work that waits, and the button for work that ended early."""

import streamlit as st

from w2v_core.ui.model_picker import close_models
from w2v_core.ui.text import errors_shown
from w2v_core.workspace import queue, runs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch


def place_in_queue(workspace: Workspace, run: Entry) -> str:
    ahead = queue.ahead_of(workspace, run)
    return f"Number {ahead} in the queue{', so it is next' * (ahead == 1)}." if ahead else "Starting."


def resume_button(workspace: Workspace, entry: Entry) -> None:
    offered = entry.resumable and workspace.owns(entry.folder)
    if offered and st.button("Resume", icon=":material/play_arrow:", key=f"resume_{entry.folder.name}"):
        with errors_shown():
            close_models()
            launch(workspace, runs.resume(workspace, entry))
            st.rerun()
