"""Both models on one map, with a line from each word's one position to its other."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from w2v_core.analysis.model_comparison import frequent_places, usual_word_count
from w2v_core.analysis.word_comparison import compare_word
from w2v_core.errors import UserError
from w2v_core.ui import colours, figures, state, tables
from w2v_core.ui.compare.one_word import ask_word
from w2v_core.ui.compare.pair import Pair
from w2v_core.ui.text import plotly_literal
from w2v_core.ui.word_view import found_word

_CHOICES = {
    "word": "A word and its neighbours",
    "different": "Used least alike",
    "alike": "Used most alike",
    "frequent": "Most frequent",
}


def show(pair: Pair) -> None:
    alignment, shared = pair.alignment, pair.shared
    controls, canvas = st.columns([1, 3], gap="medium")
    with controls:
        choice = state.select("Words", "drawn", _CHOICES)
        text = ask_word(pair.entries[0]) if choice == "word" else ""
        count = st.slider("How many", 4, 100, 20, key="count", bind="query-params")
    with canvas:
        places = _around(pair, text, count) if choice == "word" else _listed(pair, choice, count)
        if places is None:
            return
        a, b = alignment.flattened(places)
        words = [shared.word(place, 0) for place in places]
        figures.show(_figure(words, a, b, pair.names, stress_first=choice == "word"), "aligned", "Two aligned models")
    with controls:
        header = ["word", *(f"{axis} in {name}" for name in pair.names for axis in "xy"), "cosine"]
        rows = zip(words, *a.T, *b.T, alignment.cosines(places), strict=True)
        table = [dict(zip(header, row, strict=True)) for row in rows]
        tables.csv_button("aligned", lambda: table)
        st.caption(
            "The second model is turned to fit the first (orthogonal Procrustes), and both are flattened by PCA. "
            "Each line is then drawn to its true length: the longer, the more the word's use differs. A frequent "
            f"word's two positions are at a cosine of **{alignment.fit:.2f}** on average."
        )


def _around(pair: Pair, text: str, count: int) -> NDArray[np.intp] | None:
    if not text.strip():
        st.info("Type a word to see it in both models.", icon=":material/search:")
    a, b = (found_word(pair.workspace, entry, text, input_key="word", beside=pair.entries) for entry in pair.entries)
    if not a or not b:
        return None
    shared, found = pair.shared, compare_word(pair.shared, (a, b), count)
    words = [(0, a), (1, b)]
    words += [(side, one.word) for both in zip(*found.lists, strict=False) for side, one in enumerate(both)]
    places = (shared.place(side, shared.models[side].rows[word]) for side, word in words)
    return np.array([place for place in dict.fromkeys(places) if place is not None][:count], np.intp)


def _listed(pair: Pair, choice: str, count: int) -> NDArray[np.intp]:
    usual = usual_word_count(pair.shared)
    if choice == "frequent":
        if not len(places := frequent_places(pair.shared, usual, names=False)):
            raise UserError("All the shared words are names or stop words. Type a word instead.")
        return places[:count]
    found = pair.compared(usual, names=False)
    return found.places[(found.most_different() if choice == "different" else found.most_alike())[:count]]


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
