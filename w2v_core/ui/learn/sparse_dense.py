"""Lesson 1: three ways to turn a word into numbers."""

import numpy as np
import streamlit as st

from w2v_core.analysis.examples import example_trio
from w2v_core.analysis.lookup import typed_list
from w2v_core.errors import UserError
from w2v_core.lessons.representations import Representation, counted, learned, one_hot
from w2v_core.ui import state, tables
from w2v_core.ui.learn import heat
from w2v_core.ui.learn.common import material, say
from w2v_core.ui.model_picker import opened
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.home import Workspace

_MOST_WORDS = 4
_COLUMNS_SHOWN = 70


def show(workspace: Workspace) -> None:
    say(
        "A computer needs each word as a list of numbers. Here are three ways to make one. "
        "**Which of them can tell that two words are alike?** A cosine of 1 means the same direction, and 0 unrelated."
    )
    at_hand = material(workspace)
    if not (entry := at_hand.entry()):
        return
    model = opened(entry)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        typed = state.typed("Two words that are alike, and one that is not", "trio", example_trio(model))
        weighted = st.toggle("Weigh counts by surprise", help="Positive PMI: how much more often than by chance.")
    if len(words := known_forms(entry, typed_list(typed, _MOST_WORDS))) < 2:
        raise UserError("Type at least two words that the model has.")

    spread = np.geomspace(1, len(model.words), _COLUMNS_SHOWN).astype(int) - 1
    columns = np.union1d(spread, [model.rows[word] for word in words])
    window = entry.settings.window
    counts = counted(model, at_hand.corpus, words, window, weighted=weighted)
    first, second, third = st.columns(3)
    with first.card("One-hot", caption="A 1 in the word's own place"):
        _panel(one_hot(model, words), words, columns, "one_hot")
    with second.card("Counts", caption=f"How often each word is within {window} of it"):
        _panel(counts, words, columns, "counts")
    with third.card("Learned", caption="Whatever numbers best predict those neighbours"):
        _panel(learned(model, words), words, np.arange(min(model.dim, 128)), "learned")
    at_hand.say_source("this lesson uses its words")


def _panel(found: Representation, words: list[str], columns: np.ndarray, key: str) -> None:
    size = found.rows.shape[1]
    st.html("".join(heat.strip(word, row[columns]) for word, row in zip(words, found.rows, strict=True)))
    drawn = f" :gray[(the strips show {len(columns)})]" if len(columns) < size else ""
    zeros = f"{found.zeros:.3%}" if found.zeros > 0.99 else f"{found.zeros:.0%}"
    say(f"**{size:,}** numbers{drawn}  \n**{zeros}** of them zero", key)
    rows = [[tables.text(f"{words[a]}, {words[b]}"), tables.number(x, "z.2f")] for (a, b), x in found.cosines.items()]
    st.html(tables.table(rows, ["", "4em"], ["Pair", "Cosine"]))
