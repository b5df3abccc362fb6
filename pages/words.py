"""How does this text use a word, and which documents are about it?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import state, word_view
from w2v_core.ui.model_picker import ModelPicker
from w2v_core.ui.text import errors_shown
from w2v_core.ui.words import documents, neighbours, over_time, passages, senses

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Words", width="content")
picker = ModelPicker(workspace)

with heading:
    model = picker.one()
    example = api.examples(model).with_senses
    place = st.container()
    view = state.view(
        "about", {"senses": "Senses", "time": "Over time", "passages": "Passages", "documents": "Documents"}
    )

if view == "documents":
    documents.show(model, (state.remembered("word") or "").strip() or example)
elif view == "time":
    with place:
        tip = "Commas set several side by side, and + counts them as one."
        text = state.typed("Words or phrases", "word", example, placeholder=example, help=tip).strip() or example
    try:
        over_time.show(model, text)
    except api.MissingWordError as missing:
        word_view.explain(missing, "word")
else:
    with place:
        text = state.typed("Word or phrase", "word", example, placeholder=example).strip() or example
    (answer, side), explained = st.columns([5, 2], gap="medium"), False
    with answer, errors_shown():
        try:
            (senses if view == "senses" else passages).show(model, text)
        except api.MissingWordError as missing:
            word_view.explain(missing, "word")
            explained = True
    with side:
        neighbours.show(model, text, explained=explained)
