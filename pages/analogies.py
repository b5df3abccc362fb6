"""Which directions in the space mean something?"""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.analogies import axes, bias, odd_one, sums
from w2v_core.ui.model_picker import ModelPicker

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Analogies", width="content")
picker = ModelPicker(workspace)

with heading:
    chosen = picker.pair()
    view = state.view("task", {"sum": "Sums", "odd": "Odd one out", "axes": "Axes", "bias": "Bias (WEAT)"})

{"sum": sums, "odd": odd_one, "axes": axes, "bias": bias}[view].show(chosen)
if len(picker.usable) == 1 and not workspace.host:
    state.link("models", "Get a pretrained model to set beside this one")
