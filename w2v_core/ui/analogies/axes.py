"""Chosen words placed along two axes, each of which runs from one word to another."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import colours, figures, screen, sheet, state, tables
from w2v_core.ui.analogies.sides import case_hint, sides
from w2v_core.ui.text import errors_shown, note, plotly_literal

_HELP = "One pair or several, as in: he - she, man - woman. More pairs make a steadier axis."


def show(models: Sequence[ModelInfo]) -> None:
    across, up, listed, download = st.columns([3, 3, 8, 2], vertical_alignment="bottom")
    with across:
        texts = [state.typed("Across", "across", "he - she", help=_HELP)]
    with up:
        texts.append(state.typed("Up", "up", "poor - rich", help=_HELP))
    with listed:
        typed = state.typed_lines("Words to place", "placed", api.examples(*models).people)
    rows = []
    sheet.about("Words along two axes", *models)
    for model, cell, colour in sides(models):
        with cell, errors_shown():
            tables.heading(model.name, "", colour)
            canvas = st.container()
            placed = api.axes(model, typed, texts[0], texts[1], on_note=note)
            forms, points = [one.word for one in placed], np.array([[one.across, one.up] for one in placed])
            case_hint(model, [*forms, *(word for ends in placed.ends for word in ends)], models)
            figure = figures.word_figure(
                forms, points, (screen.room(figures.HALF_WIDTH, 0.48), 380), around=np.zeros((1, 2)), color=colour
            )
            for name, ends in zip(("xaxis", "yaxis"), placed.ends, strict=True):
                title = {"text": plotly_literal("{}  ⟷  {}".format(*ends)), "font": {"size": 17}}
                style = {"visible": True, "showgrid": False, "zeroline": True, "zerolinecolor": colours.GREY}
                figure.update_layout({name: {"title": title, **style}})
            with canvas:
                figures.show(figure, "Words along two axes", f"axes_{colour}", [model])
            rows += [{"model": model.name, **one} for one in placed]
    if rows:
        with download:
            tables.csv_button("axes", lambda: rows)
        sheet.caption("A position is the word's cosine with the axis. Between models, compare the order of the words.")
