"""What does the space look like, and how did it get there?"""

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.ui import state, why_dialog
from w2v_core.ui.map import documents, film, space
from w2v_core.ui.model_picker import choose_model, opened, usable_models

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Map", width="content")
entries = usable_models(workspace)

with heading:
    entry = choose_model(entries)
    if state.remembered("show") != "documents":
        example = example_words(opened(entry).words)[0]
        search = state.typed("Find a word", "find", placeholder=f"such as {example}", on_change=space.forget_lasso)
    view = state.view("show", {"words": "The space", "film": "Training as a film", "documents": "Documents"})

if view == "documents":
    documents.show(workspace, entry)
else:
    (film if view == "film" else space).show(workspace, entry, search)
why_dialog.show_if_asked(workspace)
