"""From words back to documents: those nearest to a few words, or to another document."""

from textwrap import shorten

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import quotes, sheet, state, tables
from w2v_core.ui.text import note

_MATCHES = 12
_OPENING = 90  # characters
_HOW = (
    "A document's vector is the mean of its words', in which common words and names count little. It need not hold "
    "the words that were asked for."
)


def _forget_document() -> None:
    """A new title opens on its best match, even if the one that was chosen is among the others."""
    state.forget("document")


def show(model: ModelInfo, word: str) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        by_words = state.view("near", {"words": "Near some words", "document": "Near a document"}, "Search") == "words"
        if by_words:
            text = state.typed("Words, or a sentence", "query", placeholder=word).strip() or word
        else:
            (first_title,) = api.titles(model).documents.values()
            if st.session_state.setdefault("titles_of", model.run.text.corpus) != model.run.text.corpus:
                st.session_state.update(titles_of=model.run.text.corpus, title=first_title)  # it was another text's
            title = state.typed("Title", "title", first_title, on_change=_forget_document)
            state.in_url("title", title, also="titles_of")
            titled = api.titles(model, title)
            which = "Which one" if titled.exact else "No title is just that. The nearest:"
            options = {str(row): title for row, title in titled.documents.items()}
            only = titled.exact and len(options) == 1
            row = next(iter(options)) if only else state.select(which, "document", options)
    with st.spinner("Weighing each document", show_time=True):
        if by_words:
            matches = api.search(model, text, _MATCHES, on_note=note)
        else:
            matches = api.search(model, k=_MATCHES, like=int(row))
    with controls:
        tables.csv_button("documents", lambda: matches)

    def walk(row: str) -> None:
        if match := next((one for one in matches if str(one.row) == row), None):
            state.remember("near", "document")
            state.remember("title", match.document)
            state.remember("document", row)

    rows = [
        [
            tables.button(str(one.row), "open", one.document, link=True),
            tables.number(one.similarity, ".2f"),
            tables.control(str(one.row), "like", "like it", one.document),
            tables.text(
                shorten(one.opening, _OPENING, placeholder=" …")
                if " " in one.opening[:_OPENING]
                else one.opening[:_OPENING],
                faint=True,
            ),
        ]
        for one in matches
    ]
    header = [f"Near {text}" if by_words else f"Like {options[row]}", "Cosine", "", "How it starts"]
    sheet.about(f"Documents near {text if by_words else 'another'}", model)
    markup = tables.table(rows, ["25%", "3.6em", "4em", ""], header, stacks=True)
    tables.show(markup, "matches", model, like=walk, open=quotes.opener(model, text if by_words else ""))
    st.caption(f"{_HOW} Click a title to read it.")
    sheet.keep_method(_HOW)
