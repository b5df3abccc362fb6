"""Which word fits least among the others?"""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import sheet, state, tables
from w2v_core.ui.analogies.sides import case_hint, sides
from w2v_core.ui.text import errors_shown, note


def show(models: Sequence[ModelInfo]) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        words = state.typed("Words", "group", api.examples(*models).group)
    rows = []
    sheet.about("The odd one out", *models)
    for model, cell, colour in sides(models):
        with cell, errors_shown():
            result = st.container()
            fits = api.odd_one(model, words, on_note=note)
            case_hint(model, [one.word for one in fits], models)
            with result:
                tables.heading(fits[0].word, f"is the odd one out in {model.name}", colour)
                cells = [[tables.text(one.word), tables.number(one.similarity, ".3f")] for one in fits]
                sheet.html(tables.table(cells, ["", "12em"], ["Word", "Cosine with their mean"], marked=[0]))
            rows += [{"model": model.name, **one} for one in fits]
    if rows:
        with controls:
            tables.csv_button("odd-one-out", lambda: rows)
