"""Which words do two groups of documents use differently?"""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.groups import bias, choice, frequent, used
from w2v_core.ui.model_picker import ModelPicker

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Groups", width="content")
picker = ModelPicker(workspace, needs_text=True)

with heading:
    model = picker.one()
    view = state.view("ask", {"use": "Used differently", "frequency": "More frequent", "bias": "Bias (WEAT)"})

bar = st.container(horizontal=True, vertical_alignment="bottom", gap="small")
if chosen := choice.choose(model, bar):
    {"use": used, "frequency": frequent, "bias": bias}[view].show(model, chosen, bar)
