"""What is this? A live map and a word to try."""

import streamlit as st

from w2v_core.ui import keys, state, welcome
from w2v_core.ui.actions import button
from w2v_core.ui.text import errors_shown

workspace = state.workspace()
with st.container(horizontal=True, vertical_alignment="center", key=keys.box("map_bar")):
    st.title("Word2Vec Lab", width="content")
    st.markdown(
        "Word2vec read the State of the Union addresses, and put words that are used alike close together. Try one."
    )

picture = st.container()
learn, data, train = st.container(key=keys.box("ways_on")).columns(3)
with learn:
    if button("Learn how it works", icon=":material/school:", width="stretch"):
        state.go_to("learn")
    st.caption("For a class: short lessons, down to one step by hand.", text_alignment="center")
with data:
    if button("Bring your own text", icon=":material/description:", width="stretch"):
        state.go_to("data")
    st.caption("For research: a CSV, a folder or the Wikipedia movie plots.", text_alignment="center")
with train:
    clicked = button("Train on the sample", type="primary", icon=":material/play_arrow:", width="stretch")
    st.caption("For tuning: watch the loss fall, then change a setting.", text_alignment="center")
if clicked:
    from w2v_core.ui.train.starting import start_on_sample

    with errors_shown():
        start_on_sample(workspace)
        state.go_to("train")

with picture:
    welcome.show(workspace)
