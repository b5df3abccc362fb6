"""What do I have, and how do I get models in and out?"""

import streamlit as st

from w2v_core.errors import size_text
from w2v_core.storage import size_on_disk
from w2v_core.ui import state
from w2v_core.ui.model_admin import model_row, visitors_runs
from w2v_core.ui.pretrained_view import download_form, import_form
from w2v_core.workspace import models
from w2v_core.workspace.classroom import Classroom
from w2v_core.workspace.home import ALLOWANCE

workspace = state.workspace()
st.title("Models")
stored, getting = st.columns([3, 2], gap="large")

with getting:
    if workspace.host:
        used = size_on_disk(workspace.root)
        st.progress(
            min(1.0, used / ALLOWANCE), f"As a visitor, you have used {size_text(used)} of your {size_text(ALLOWANCE)}."
        )
    else:
        with st.card("Download pretrained vectors", height="content"):
            download_form(workspace)
    with st.card("Import a file of vectors", height="content"):
        import_form(workspace)

with stored:
    if Classroom.current() and not workspace.host:
        st.caption("You are the host. Visitors can use these models, but not change them.")
        visitors_runs(workspace)
    entries = models.entries(workspace)
    for entry in entries:
        model_row(workspace, entry)
    if not entries:
        st.info("There is no model yet.", icon=":material/info:")
        state.link("train", "Train one")
