"""How does my model differ from another, and why?"""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.compare import one_word, scorecard, whole_models
from w2v_core.ui.compare.split_wait import wait_for_split
from w2v_core.ui.model_picker import ModelPicker
from w2v_core.ui.pretrained_view import offer_googlenews

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Compare", width="content")
wait_for_split(workspace)
picker = ModelPicker(workspace)

with heading:
    chosen = picker.pair()
    view = state.view("view", {"word": "One word", "models": "Whole models", "scores": "Scorecard"})
if all(model.trained for model in picker.usable):
    offer_googlenews(workspace)

if view == "word":
    one_word.show(chosen)
elif view == "scores":
    scorecard.show(chosen, picker.usable)
elif len(chosen) == 2:
    whole_models.show(chosen)

if len(picker.usable) == 1 or (len(chosen) == 1 and view == "models"):
    st.info("A comparison needs a second model.", icon=":material/info:")
    state.link("train", "Train another", state.NEW_RUN)
