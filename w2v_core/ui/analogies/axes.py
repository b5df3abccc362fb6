"""Chosen words placed along two axes, each of which runs from one word to another."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.analysis.association import along_axis, parse_pairs
from w2v_core.analysis.examples import example_people
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.matching import form_of
from w2v_core.errors import UserError
from w2v_core.ui import colours, figures, state, tables
from w2v_core.ui.analogies.sides import MOST_WORDS, any_knows, sides
from w2v_core.ui.model_picker import opened, opened_beside
from w2v_core.ui.text import errors_shown, plotly_literal
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.entry import Entry

_HELP = "One pair or several, as in: he - she, man - woman. More pairs make a steadier axis."


def show(entries: Sequence[Entry]) -> None:
    across, up, listed, download = st.columns([3, 3, 8, 1.5], vertical_alignment="bottom")
    with across:
        texts = [state.typed("Across", "across", "he - she", help=_HELP)]
    with up:
        texts.append(state.typed("Up", "up", "poor - rich", help=_HELP))
    with listed:
        typed = state.typed_lines("Words to place", "placed", example_people([opened(e) for e in entries]))
    axes = [parse_pairs(text, any_knows(entries)) for text in texts]
    if not (words := typed_list(typed, MOST_WORDS)):
        raise UserError("There are no words to place. Type a few, with commas between.")
    rows = []
    for entry, cell, colour in sides(entries):
        with cell, errors_shown():
            tables.heading(entry.name, "", colour)
            canvas = st.container()
            ends = [[_forms(entry, pair, entries) for pair in axis] for axis in axes]
            if not (forms := known_forms(entry, words, entries)):
                continue
            points = np.stack([along_axis(opened(entry), pairs, forms) for pairs in ends], 1)
            figure = figures.word_figure(
                forms, points, (figures.HALF_WIDTH, 380), around=np.zeros((1, 2)), color=colour
            )
            for name, pairs in zip(("xaxis", "yaxis"), ends, strict=True):
                title = {"text": plotly_literal("{}  ⟷  {}".format(*pairs[0])), "font": {"size": 17}}
                style = {"visible": True, "showgrid": False, "zeroline": True, "zerolinecolor": colours.GREY}
                figure.update_layout({name: {"title": title, **style}})
            with canvas:
                figures.show(figure, f"axes_{colour}", "Words along two axes")
            rows += [
                {"model": entry.name, "word": w, "across": x, "up": y} for w, (x, y) in zip(forms, points, strict=True)
            ]
    if rows:
        with download:
            tables.csv_button("axes", lambda: rows)
        st.caption("A position is the word's cosine with the axis. Between models, compare the order of the words.")


def _forms(entry: Entry, pair: tuple[str, str], entries: Sequence[Entry]) -> tuple[str, str]:
    beside = opened_beside(entry, entries)
    first, second = (form_of(opened(entry), word, beside) for word in pair)
    if first is None or second is None:
        raise UserError(f'"{pair[first is not None]}" is not in {entry.name}. Choose another end for that axis.')
    return first, second
