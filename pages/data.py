"""What text will be learned from, and what did cleaning do to it?"""

import streamlit as st

from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.ui import corpus_picker, corpus_view, state
from w2v_core.ui.settings_form import SettingsForm
from w2v_core.ui.text import errors_shown, literal

SETTINGS = ["min_count", "sample"]
workspace = state.workspace()

st.title("Data")
left, right = st.columns(2, gap="large")
with left:
    corpus_picker.upload_box(workspace)
with right:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = corpus_picker.choose_table(workspace)
        corpus_picker.choose_column(table)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        state.link("train", "Train on this text")
        corpus_picker.delete_button(workspace, table)
for note in table.notes:
    st.caption(literal(note))

corpus = corpus_picker.chosen_corpus(workspace, table)
form = SettingsForm(corpus.tokens, ["cpu"])
overview = st.container()

st.subheader("What training will leave out")
chart, controls = st.columns([3, 2], gap="large")
with controls, errors_shown():
    form.draw(SETTINGS)
    settings = form.settings(only=SETTINGS)
    vocabulary = Vocabulary(corpus, settings.min_count)
    corpus_view.removal_notes(vocabulary, settings.sample)
    with chart:
        corpus_view.zipf_chart(vocabulary, settings.sample)
    with overview:
        corpus_view.counts(vocabulary)
        st.subheader("What cleaning does")
        corpus_view.before_and_after(table, vocabulary)
