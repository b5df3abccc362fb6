"""What text will be learned from, and what did cleaning do to it?"""

import streamlit as st

from w2v_core.corpus.settings import CorpusSettings
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.ui import corpus_picker, corpus_view, state
from w2v_core.ui.settings_form import SettingsForm
from w2v_core.ui.text import errors_shown, literal

workspace = state.workspace()

st.title("Data")
left, right = st.columns(2, gap="large")
with left:
    corpus_picker.upload_box(workspace)
    corpus_picker.kaggle_button(workspace)
with right:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = corpus_picker.choose_table(workspace)
        corpus_picker.choose_column(table)
    parts = st.container()
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        state.link("train", "Train on this text")
        corpus_picker.delete_button(workspace, table)
with parts:
    corpus = corpus_picker.chosen_corpus(workspace, table)
for note in table.notes:
    st.caption(literal(note))

form = SettingsForm(corpus, ["cpu"])
counts = st.container()

st.subheader("What cleaning does")
form.draw(["keep_case", "phrases", "remove_stop_words"], columns=3)
example = st.container()

st.subheader("What training will leave out")
chart, controls = st.columns(2, gap="large")
with controls, errors_shown():
    form.draw(["min_count", "min_documents", "sample"], columns=3)
    vocabulary = Vocabulary(corpus, form.settings(only=[setting.name for setting in CorpusSettings.settings()]))
    corpus_view.removal_notes(vocabulary)
    with chart:
        corpus_view.zipf_chart(vocabulary)
    with counts:
        corpus_view.counts(vocabulary)
    with example:
        if vocabulary.settings.phrases:
            corpus_view.phrases_note(vocabulary)
        corpus_view.before_and_after(table, vocabulary)
