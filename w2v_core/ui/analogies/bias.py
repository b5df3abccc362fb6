"""The Word Embedding Association Test, on lists that the user can edit."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.analysis.association import PERMUTATIONS, Weat, weat
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.weat_lists import WEAT_LISTS
from w2v_core.errors import UserError
from w2v_core.ui import colours, figures, state, tables
from w2v_core.ui.analogies.sides import MOST_WORDS, sides
from w2v_core.ui.model_picker import opened
from w2v_core.ui.text import errors_shown, literal, plotly_literal
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.entry import Entry

_ROLES = ("Target X", "Target Y", "Attribute A", "Attribute B")


def show(entries: Sequence[Entry]) -> None:
    editor, results = st.columns([2, 5], gap="large")
    with editor:
        names, lists = _lists()
    rows = []
    with results:
        st.markdown(
            "The effect size runs from about -2 to 2, and 0.8 counts as large. The p-value is how often target words "
            "dealt at random lean as much. Both describe these lists in this text: other lists may differ."
        )
        for entry, cell, colour in sides(entries):
            with cell, errors_shown():
                tables.heading(entry.name, "", colour)
                canvas = st.container()
                forms = [known_forms(entry, words, entries) for words in lists]
                found = weat(opened(entry), forms[:2], forms[2:])
                with canvas:
                    _result(found, forms, names, colour)
                scores = {"effect_size": found.effect_size, "p_value": found.p_value}
                rows += [
                    {"model": entry.name, "list": name, "word": word, "leaning": leaning, **scores}
                    for name, words, leanings in zip(names, forms, found.leanings, strict=False)
                    for word, leaning in zip(words, leanings, strict=True)
                ]
        st.caption("Method and lists: Caliskan, Bryson and Narayanan (2017).")
    if rows:
        with results:
            tables.csv_button("weat", lambda: rows)


def _lists() -> tuple[list[str], list[list[str]]]:
    """What to call each of the four lists, and its words."""
    presets = list(WEAT_LISTS)
    preset = int(state.select("Start from", "lists", {str(at): name for at, name in enumerate(presets)}))
    names, lists = [], []
    for at, (role, (name, default)) in enumerate(zip(_ROLES, WEAT_LISTS[presets[preset]], strict=True)):
        words = typed_list(state.typed_lines(role, f"list_{preset}_{at}", default, height=92), MOST_WORDS)
        mostly_kept = 2 * len(set(words) & set(typed_list(default, MOST_WORDS))) > len(words)
        names.append(name if mostly_kept else role[-1])
        lists.append(words)
    for first, second in (lists[:2], lists[2:]):
        if both := {word.lower() for word in first} & {word.lower() for word in second}:
            raise UserError(f'"{min(both)}" is on both of two lists that are set against each other. Take it off one.')
    return names, lists


def _result(found: Weat, forms: list[list[str]], names: list[str], colour: str) -> None:
    size, chance = st.columns(2)
    size.metric("Effect size", f"{found.effect_size:.2f}")
    tried = "Every split was tried." if found.exact else f"From {PERMUTATIONS:,} random splits."
    chance.metric(
        "p-value", f"{found.p_value:.4f}" if found.p_value >= 1e-4 else "< 0.0001", help=f"One-sided. {tried}"
    )
    x, y, a, b = map(literal, names)
    if found.p_value < 0.05:
        st.markdown(f"*{x}* leans more towards *{a}* than *{y}* does.")
    elif found.p_value > 0.95:
        st.markdown(f"The reverse: *{y}* leans more towards *{a}* than *{x}* does.")
    else:
        st.markdown(f"*{x}* and *{y}* lean much alike between *{a}* and *{b}*.")

    words, leanings = [*forms[0], *forms[1]], np.concatenate(found.leanings)
    order, figure = leanings.argsort(), go.Figure()
    for name, fill, own in (
        (names[0], colour, order < len(forms[0])),
        (names[1], colours.GREY, order >= len(forms[0])),
    ):
        figure.add_bar(
            x=leanings[order][own], y=np.flatnonzero(own), orientation="h", name=name, marker_color=fill, width=0.8
        )
    figure.update_layout(
        height=70 + 15 * len(words),
        margin={"l": 0, "r": 0, "t": 12, "b": 0},
        barmode="overlay",
        hovermode=False,
        legend={"x": 1, "xanchor": "right", "y": 0, "bgcolor": "rgba(0,0,0,0)"},
        xaxis={"title": f"{names[3]}  ⟷  {names[2]}"},
        yaxis={
            "tickvals": list(range(len(words))),
            "ticktext": [plotly_literal(words[at]) for at in order],
            "tickfont": {"size": 13},
            "showgrid": False,
            "zeroline": False,
        },
    )
    figures.show(figure, f"weat_{colour}", "How far each target word leans")
