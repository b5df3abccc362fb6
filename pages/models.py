"""What do I have, and how do I get models in and out?"""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.model_admin import import_form, model_row
from w2v_core.workspace import models

workspace = state.workspace()
st.title("Models")
stored, importing = st.columns([3, 2], gap="large")

with importing, st.card("Import pretrained vectors", height="content"):
    import_form(workspace)
    st.caption(
        "GoogleNews is a 1.7 GB [download from gensim-data](https://github.com/RaRe-Technologies/gensim-data/releases/"
        "download/word2vec-google-news-300/word2vec-google-news-300.gz). It is converted once, and then opens at once."
    )

with stored:
    entries = models.entries(workspace)
    for entry in entries:
        model_row(workspace, entry)
    if not entries:
        st.info("There is no model yet.", icon=":material/info:")
        state.link("train", "Train one")
