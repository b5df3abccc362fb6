"""What is this? A live map and a word to try."""

import streamlit as st

from w2v_core.ui import state, welcome
from w2v_core.ui.text import errors_shown

workspace = state.workspace()
with st.container(horizontal=True, vertical_alignment="center", key="map_bar"):
    st.title("Word2Vec Lab", width="content")
    st.markdown("Word2vec reads a text, and puts the words that it uses alike close together. Type one, or click one.")

picture = st.container()
learn, data, train = st.columns(3, gap="medium")
with learn:
    state.link("learn", "Learn how it works")
    st.caption("For a class: short lessons, down to one training step by hand.")
with data:
    state.link("data", "Bring your own text")
    st.caption("For research: a CSV, a folder or the Wikipedia movie plots.")
with train:
    clicked = st.button(":primary[**Train on the sample** :material/arrow_forward:]", type="tertiary")
    st.caption("For tuning: watch the loss fall, then change a setting.")
if clicked:
    from w2v_core.ui.train.start import start_on_sample

    with errors_shown():
        start_on_sample(workspace)
        state.go_to("train")

with picture:
    welcome.show(workspace)
