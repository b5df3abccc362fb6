"""How does word2vec work?"""

import streamlit as st

from w2v_core.ui import keys, screen, state
from w2v_core.ui.learn import (
    after,
    bias,
    break_it,
    by_hand,
    exercises,
    negatives,
    pretrained_or_own,
    sentence,
    sparse_dense,
)
from w2v_core.ui.text import literal

LESSONS = {
    "1": ("Sparse and dense", sparse_dense),
    "2": ("Examples", sentence),
    "3": ("The network", by_hand),
    "4": ("Negative sampling", negatives),
    "5": ("Break it", break_it),
    "6": ("Pretrained or your own?", pretrained_or_own),
    "7": ("After word2vec", after),
    "8": ("Bias", bias),
    "exercises": ("Exercises", exercises),
}

with st.container(
    horizontal=True, vertical_alignment="center", horizontal_alignment="distribute", key=keys.box("learn_bar")
):
    st.title("Learn", width="content")
    titles = {key: f"{key}. " * key.isdecimal() + title for key, (title, _) in LESSONS.items()}
    if screen.on_a_phone():
        number = state.select("Lesson", "lesson", titles)
    else:
        number = state.view("lesson", {key: literal(title) for key, title in titles.items()}, "Lesson")
with st.container(key=keys.box("course"), gap="xsmall"):
    LESSONS[number][1].show(state.workspace())
