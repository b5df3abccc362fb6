"""Lesson 1: three ways to turn a word into numbers."""

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import Workspace
from w2v_core.api.lessons import Representation
from w2v_core.errors import UserError
from w2v_core.ui import sheet, state, tables
from w2v_core.ui.learn import heat
from w2v_core.ui.learn.common import material, model_of, say, say_source
from w2v_core.ui.text import note

_MOST_WORDS = 4
_COLUMNS_SHOWN = 70


def show(workspace: Workspace) -> None:
    say(
        "A computer needs each word as a list of numbers. Here are three ways to make one. "
        "**Which of them can tell that two words are alike?** A cosine of 1 means the same direction, and 0 unrelated."
    )
    at_hand = material(workspace)
    if not (model := model_of(at_hand)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        typed = state.typed("Two words that are alike, and one that is not", "trio", api.examples(model).trio)
        weighted = st.toggle(
            "Weigh counts by surprise",
            help="Positive PMI: how much more often than by chance.",
            key="surprise",
            bind="query-params",
        )
    if len(words := api.look_up_all(model, typed, most=_MOST_WORDS, on_note=note)) < 2:
        raise UserError("Type at least two words that the model has.")

    sheet.about("Three ways to turn a word into numbers", model)
    one_hot, counts, learned = at_hand.three_ways(model, words, weighted=weighted)
    spread = np.geomspace(1, one_hot.rows.shape[1], _COLUMNS_SHOWN).astype(int) - 1
    columns, window = np.union1d(spread, one_hot.rows.argmax(1)), model.run.settings.window
    first, second, third = st.columns(3)
    with first.card("One-hot"):
        st.caption("A 1 in the word's own place")
        _panel(one_hot, words, columns, "one_hot")
    with second.card("Counts"):
        st.caption(f"How often each word is within {window} of it")
        _panel(counts, words, columns, "counts")
    with third.card("Learned"):
        st.caption("Whatever numbers best predict those words")
        _panel(learned, words, np.arange(min(learned.rows.shape[1], 128)), "learned")
    say_source(at_hand, "this lesson uses its words")


def _panel(found: Representation, words: list[str], columns: np.ndarray, key: str) -> None:
    size = found.rows.shape[1]
    sheet.html("".join(heat.strip(word, row[columns]) for word, row in zip(words, found.rows, strict=True)))
    drawn = f" :gray[(the strips show {len(columns)})]" if len(columns) < size else ""
    zeros = f"{found.zeros:.3%}" if found.zeros > 0.99 else f"{found.zeros:.0%}"
    say(f"**{size:,}** numbers{drawn}  \n**{zeros}** of them zero", key)
    rows = [[tables.text(f"{words[a]}, {words[b]}"), tables.number(x, "z.2f")] for (a, b), x in found.cosines.items()]
    sheet.html(tables.table(rows, ["", "4em"], ["Pair", "Cosine"]))
