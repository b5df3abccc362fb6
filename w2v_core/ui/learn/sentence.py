"""Lesson 2: from a sentence to training examples."""

from html import escape

import numpy as np
import streamlit as st

from w2v_core.api import Workspace
from w2v_core.api.lessons import FOX, Window, keep_chances, noise_chances, sentence_of
from w2v_core.ui import state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.learn.common import draw_again, material, say, say_source
from w2v_core.ui.text import errors_shown

_NEGATIVES = 2


def show(workspace: Workspace) -> None:
    say(
        "Nobody labels the data: a window slides along the text. **Skip-gram** guesses each context word from the "
        "centre, and **CBOW** the centre from all of them. Both also learn to say no to random words: **negatives**."
    )
    at_hand = material(workspace)

    def from_corpus() -> None:
        with errors_shown():
            state.remember("sentence", at_hand.sentence())

    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = state.typed("Sentence", "sentence", FOX)
        button("Take one from the text", on_click=from_corpus)
    words = sentence_of(text)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        centre = (
            st.slider("Centre", 1, len(words), (len(words) + 1) // 2, key=f"centre_{len(words)}", bind="query-params")
            - 1
        )
        size = st.slider("Window", 1, 5, 2, key="reach", bind="query-params")
        subsample = st.toggle(
            "Subsample",
            help="Frequent words are often skipped. The window then reaches past them.",
            key="subsample",
            bind="query-params",
        )
        draw = draw_again()

    vocabulary = at_hand.vocabulary()
    chances = keep_chances(vocabulary, words)
    skipped = np.flatnonzero(subsample & (np.random.default_rng(draw).random(len(words)) >= chances))
    window = Window(words, centre, frozenset(map(int, skipped)), size)
    st.html(_sentence(window, chances if subsample else None))
    if not (context := [words[at] for at in window.context]):
        why = "The centre was skipped" if centre in window.skipped else "Every other word was skipped"
        st.info(f"{why} this time, so there is no example. Move the centre, or draw again.", icon=":material/info:")
        return
    random = np.random.default_rng([draw, centre])
    drawn = random.choice(len(vocabulary), (len(context) + 1, _NEGATIVES), p=noise_chances(vocabulary.counts, 0.75))
    negatives = [", ".join(vocabulary.words[at] for at in row) for row in drawn]
    skipgram, cbow = st.columns(2, gap="large")
    skipgram.html(_examples("Skip-gram", [(words[centre], *pair) for pair in zip(context, negatives, strict=False)]))
    cbow.html(_examples("CBOW", [(", ".join(context), words[centre], negatives[-1])]))
    with cbow:
        say_source(at_hand, "the sentences, chances and negatives come from its text")


def _sentence(window: Window, chances: list[float] | None) -> str:
    parts = []
    for at, word in enumerate(window.words):
        roles = {"centre": at == window.centre, "context": at in window.context, "skipped": at in window.skipped}
        style = " ".join(f"w2v-is-{role}" for role, has in roles.items() if has)
        chance = f"<small>{chances[at]:.0%} kept</small>" if chances else ""
        parts.append(f'<span class="{style}"><bdi>{escape(word)}</bdi>{chance}</span>')
    return f'<div class="w2v-sentence">{"".join(parts)}</div>'


def _examples(name: str, rows: list[tuple[str, str, str]]) -> str:
    cells = [[tables.text(given), tables.text(target), tables.text(noise, faint=True)] for given, target, noise in rows]
    caption = f"{name}: {len(rows)} {'examples' if len(rows) > 1 else 'example'}"
    return tables.table(cells, ["45%" if name == "CBOW" else "", "", "35%"], ["Given", "Yes to", "No to"], caption)
