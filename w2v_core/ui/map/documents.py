"""From words back to documents: those nearest to a few words, or to another document."""

from dataclasses import asdict

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.lookup import typed_list
from w2v_core.errors import UserError
from w2v_core.ui import state, tables
from w2v_core.ui.model_picker import evidence_of
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

_MATCHES = 12


def show(workspace: Workspace, entry: Entry) -> None:
    evidence = evidence_of(workspace, entry)
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        by_words = state.view("near", {"words": "Near some words", "document": "Near a document"}, "Search") == "words"
        if by_words:
            text = state.typed("Words", "query", " ".join(example_words(evidence.model.words, 3)[1:]))
        else:
            text = state.typed("Title", "title", evidence.labels[0])
            titled, exact = evidence.titled(text)
            which = "Which one" if exact else "No title is just that. The nearest:"
            options = {str(at): evidence.labels[at] for at in titled}
            document = int(state.select(which, "document", options)) if len(titled) > 1 or not exact else titled[0]
    with st.spinner("Making a vector for each document", show_time=True):
        if not by_words:
            matches = evidence.near_document(document, _MATCHES)
        elif words := known_forms(entry, typed_list(text, 100)):
            matches = evidence.near_words(words, _MATCHES)
        else:
            raise UserError("There is nothing to search by. Type a few words that the model has.")
    with controls:
        tables.csv_button("documents", lambda: list(map(asdict, matches)))

    def walk(row: str) -> None:
        if match := next((one for one in matches if str(one.row) == row), None):
            state.remember("near", "document")
            state.remember("title", match.document)
            state.remember("document", str(evidence.corpus.rows.searchsorted(match.row - 1)))

    rows = [
        [
            tables.button(str(one.row), "document", one.document, link=True),
            tables.number(one.similarity, ".2f"),
            tables.text(" ".join(one.opening.split()), faint=True),
        ]
        for one in matches
    ]
    first = "Document" if by_words else f"Like {evidence.labels[document]}"
    tables.show(tables.table(rows, ["22em", "4em", ""], [first, "Cosine", "How it starts"]), "matches", document=walk)
    st.caption(
        "A document's vector is the mean of its words', in which common words and names count little. It need not hold "
        "the words that you typed. Click a title for those like it."
    )
