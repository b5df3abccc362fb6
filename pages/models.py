"""What do I have, and how do I get models in and out?"""

import streamlit as st

from w2v_core import api
from w2v_core.formatting import size_text
from w2v_core.ui import state
from w2v_core.ui.models.importing import import_form
from w2v_core.ui.models.rows import show_models
from w2v_core.ui.pretrained_view import download_form

workspace = state.workspace()
st.title("Models")
stored, getting = st.columns([3, 2], gap="large")

with getting:
    if workspace.host:
        used, allowance = api.disk_use(workspace=workspace)
        st.progress(
            min(1.0, used / allowance), f"As a visitor, you have used {size_text(used)} of your {size_text(allowance)}."
        )
    else:
        with st.card("Download pretrained vectors", height="content"):
            download_form(workspace)
    with st.card("Import a pack, or a file of vectors", height="content"):
        import_form(workspace)

with stored:
    if hosting := api.Classroom.current() is not None and not workspace.host:
        st.caption("You are the host. Visitors can use these models, but not change them.")
    show_models(workspace, hosting=hosting)
