"""Which word fits least among the others?"""

from collections.abc import Sequence

import streamlit as st

from w2v_core.analysis.analogy import by_fit
from w2v_core.analysis.examples import example_group
from w2v_core.analysis.lookup import typed_list
from w2v_core.ui import state, tables
from w2v_core.ui.analogies.sides import MOST_WORDS, sides
from w2v_core.ui.model_picker import opened
from w2v_core.ui.text import errors_shown
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.entry import Entry


def show(entries: Sequence[Entry]) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        words = typed_list(state.typed("Words", "group", example_group([opened(e) for e in entries])), MOST_WORDS)
    rows = []
    for entry, cell, colour in sides(entries):
        with cell, errors_shown():
            result = st.container()
            fits = by_fit(opened(entry), known_forms(entry, words, entries))
            with result:
                tables.heading(fits[0].word, f"is the odd one out in {entry.name}", colour)
                cells = [[tables.text(word), tables.number(cosine, ".3f")] for word, cosine in fits]
                st.html(tables.table(cells, ["", "12em"], ["Word", "Cosine with their mean"], marked=[0]))
            rows += [{"model": entry.name, **one._asdict()} for one in fits]
    if rows:
        with controls:
            tables.csv_button("odd-one-out", lambda: rows)
