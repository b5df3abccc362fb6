"""What does the space look like, and how did it get there?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import state, why_dialog
from w2v_core.ui.map import film, space
from w2v_core.ui.model_picker import ModelPicker

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Map", width="content")
picker = ModelPicker(workspace)

with heading:
    model = picker.one()
    example = api.examples(model).words[0]
    search = state.typed("Find a word", "find", placeholder=f"such as {example}", on_change=space.forget_lasso)
    view = state.view("show", {"words": "The space", "film": "Training as a film"})

(film if view == "film" else space).show(model, search)
why_dialog.show_if_asked()
