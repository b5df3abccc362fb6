"""Both models on one map, with a line from each word's one position to its other."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import colours, figures, listing, state, tables
from w2v_core.ui.compare.one_word import ask_word
from w2v_core.ui.text import literal, plotly_literal
from w2v_core.ui.word_view import found_word

_CHOICES = {
    "word": "A word and its neighbours",
    "different": "Used least alike",
    "alike": "Used most alike",
    "frequent": "Most frequent",
}


def show(pair: list[ModelInfo]) -> None:
    names = pair[0].name, pair[1].name
    controls, canvas = st.columns([1, 3], gap="medium")
    with controls:
        choice = state.select("Words", "drawn", _CHOICES)
        text = ask_word(pair[0]) if choice == "word" else ""
        count = st.slider("How many", 4, 100, 20, key="count", bind="query-params")
    with canvas:
        if choice == "word" and not _in_both(pair, text):
            return
        with st.spinner("Turning one space onto the other"):
            found = api.aligned_map(pair[0], pair[1], choice, count, word=text, **listing.chosen())
        words, a, b = found.words, found.a, found.b
        figures.show(_figure(words, a, b, names, stress_first=choice == "word"), "aligned", "Two aligned models")
    with controls:
        header = ["word", *(f"{axis} in {name}" for name in names for axis in "xy"), "cosine"]
        rows = zip(words, *a.T, *b.T, found.cosines, strict=True)
        table = [dict(zip(header, row, strict=True)) for row in rows]
        tables.csv_button("aligned", lambda: table)
        st.caption(
            "The second model is turned to fit the first (orthogonal Procrustes), and both are flattened by PCA. "
            "Each line is then drawn to its true length: the longer, the more the word's use differs. A frequent "
            f"word's two positions are at a cosine of **{found.fit:.2f}** on average."
        )


def _in_both(pair: list[ModelInfo], text: str) -> bool:
    if not text.strip():
        st.info("Type a word to see it in both models.", icon=":material/search:")
    forms = [found_word(model, text, input_key="word", beside=pair) for model in pair]
    if guessed := [form for form in forms if form and form.guess]:
        st.info(f"Both models must have **{literal(guessed[0].word)}** to show it here.", icon=":material/info:")
    return all(forms) and not guessed


def _figure(words: list[str], a: np.ndarray, b: np.ndarray, names: tuple[str, str], *, stress_first: bool) -> go.Figure:
    def lines(some: slice, colour: str, width: int) -> go.Scatter:
        x, y = np.stack([a[some], b[some], np.full_like(a[some], np.nan)], 1).reshape(-1, 2).T
        return go.Scatter(x=x, y=y, mode="lines", line={"color": colour, "width": width}, hoverinfo="skip")

    figure = figures.word_figure(words, a, (860, 500), around=b, color=colours.SIDES[0])
    figure.update_traces(name=plotly_literal(names[0]), showlegend=True)
    figure.add_trace(lines(slice(None), colours.GREY, 1).update(showlegend=False))
    if stress_first:
        figure.add_trace(lines(slice(1), colours.RED, 4).update(showlegend=False))
    figure.add_scatter(
        x=b[:, 0],
        y=b[:, 1],
        mode="markers",
        name=plotly_literal(names[1]),
        marker={"color": colours.SIDES[1], "size": 10, "symbol": "diamond"},
        hovertext=[plotly_literal(word) for word in words],
        hoverinfo="text",
    )
    return figure.update_layout(legend={"orientation": "h", "y": 1.06, "font": {"size": 15}, "itemclick": False})
