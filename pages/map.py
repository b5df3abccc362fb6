"""What does the space look like, and how did it get there?"""

import streamlit as st

from w2v_core.ui import keys, state
from w2v_core.ui.map import chosen, large
from w2v_core.ui.model_picker import ModelPicker

bar = st.container(horizontal=True, vertical_alignment="center", key=keys.box("map_bar"))
bar.title("Map", width="content")
picker = ModelPicker(state.workspace())

with bar:
    model = picker.one()
    views = {"words": "Words", "documents": "Documents", "chosen": "Chosen words", "replay": "Replay"}
    view = state.view("show", views, on_change=large.forget_search_of_another_kind)

if view == "words":
    large.show_words(model, [one for one in picker.usable if one is not model], bar)
elif view == "documents":
    large.show_documents(model, bar)
elif view == "replay":
    large.show_replay(model, bar)
else:
    chosen.show(model, bar)
