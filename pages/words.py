"""How does this text use a word, and which documents are about it?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import quotes, state, why_dialog
from w2v_core.ui.model_picker import ModelPicker
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.words import documents, neighbours, passages, senses

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Words", width="content")
picker = ModelPicker(workspace)

with heading:
    model = picker.one()
    example = api.examples(model).with_senses
    text = state.typed("Word or phrase", "word", example, placeholder=example).strip() or example
    view = state.view("about", {"senses": "Senses", "passages": "Passages", "documents": "Documents"})

if view == "documents":
    documents.show(model, text)
else:
    answer, side = st.columns([5, 2], gap="medium")
    with answer, errors_shown():
        try:
            (senses if view == "senses" else passages).show(model, text)
        except api.MissingWordError as missing:
            st.info(literal(missing.explanation), icon=":material/search_off:")
    with side:
        neighbours.show(model, text)
why_dialog.show_if_asked()
quotes.show_document_if_asked()
