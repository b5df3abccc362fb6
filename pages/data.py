"""What text will be learned from, and what did cleaning do to it?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import corpus_picker, sheet, state
from w2v_core.ui.data import corpus_view, files, reading
from w2v_core.ui.settings_form import SettingsForm
from w2v_core.ui.text import errors_shown, literal

workspace = state.workspace()

st.title("Data")
left, right = st.columns(2, gap="large")
with left:
    files.upload_box(workspace)
    files.kaggle_button(workspace)
with right:
    reading.take_up_new_reading()
    chosen = corpus_picker.choose_text(workspace, st.container())
    parts = st.container()
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        state.link("train", "Train on this text", state.NEW_RUN)
        files.remove_button(chosen.text)
reading.show(chosen.text)
notes = st.container(gap=None)
with parts:
    part = corpus_picker.choose_documents(chosen)

form = SettingsForm(chosen.text, chosen.column, part, api.Devices.cpu_only())
counts = st.container()

st.subheader("What cleaning does")
form.draw(["tokens", "language"], columns=2)
form.draw(["keep_case", "lemmas", "phrases", "remove_stop_words"], columns=4)
example = st.container()

st.subheader("What training will leave out")
chart, controls = st.columns(2, gap="large")
with controls, errors_shown():
    form.draw(["min_count", "min_documents", "sample"], columns=3)
    names = ["preset", *(setting.name for setting in api.CorpusSettings.settings())]
    settings = {name: value for name, value in form.values.items() if name in names}
    found = api.inspect(chosen.text, column=chosen.column, part=part, **settings)
    sheet.about(f"What cleaning does to {chosen.text.name}")
    corpus_view.removal_notes(found)
    for note in found.notes:
        notes.caption(literal(note))
    with chart:
        corpus_view.zipf_chart(found, chosen.text.name)
    with counts:
        corpus_view.counts(found)
    with example:
        corpus_view.phrases_note(found)
        corpus_view.before_and_after(found)
