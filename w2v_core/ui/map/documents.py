"""From words back to documents: those nearest to a few words, or to another document."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.errors import UserError
from w2v_core.ui import state, tables
from w2v_core.ui.text import note

_MATCHES = 12


def show(model: ModelInfo) -> None:
    (first_title,) = api.titles(model).documents.values()
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        by_words = state.view("near", {"words": "Near some words", "document": "Near a document"}, "Search") == "words"
        if by_words:
            text = state.typed("Words", "query", " ".join(api.examples(model).words[1:3]))
        else:
            text = state.typed("Title", "title", first_title)
            titled = api.titles(model, text)
            which = "Which one" if titled.exact else "No title is just that. The nearest:"
            options = {str(row): title for row, title in titled.documents.items()}
            only = titled.exact and len(options) == 1
            row = next(iter(options)) if only else state.select(which, "document", options)
    with st.spinner("Making a vector for each document", show_time=True):
        if not by_words:
            matches = api.search(model, k=_MATCHES, like=int(row))
        elif words := api.look_up_all(model, text, on_note=note):
            matches = api.search(model, words, _MATCHES)
        else:
            raise UserError("There is nothing to search by. Type a few words that the model has.")
    with controls:
        tables.csv_button("documents", lambda: matches)

    def walk(row: str) -> None:
        if match := next((one for one in matches if str(one.row) == row), None):
            state.remember("near", "document")
            state.remember("title", match.document)
            state.remember("document", row)

    rows = [
        [
            tables.button(str(one.row), "document", one.document, link=True),
            tables.number(one.similarity, ".2f"),
            tables.text(" ".join(one.opening.split()), faint=True),
        ]
        for one in matches
    ]
    first = "Document" if by_words else f"Like {options[row]}"
    tables.show(tables.table(rows, ["22em", "4em", ""], [first, "Cosine", "How it starts"]), "matches", document=walk)
    st.caption(
        "A document's vector is the mean of its words', in which common words and names count little. It need not hold "
        "the words that you typed. Click a title for those like it."
    )
