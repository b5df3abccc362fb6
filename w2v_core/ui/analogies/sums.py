"""A sum of words in each model: drawn, and with its nearest words."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import MissingWordError, ModelInfo, Sum, Term
from w2v_core.ui import colours, figures, listing, sheet, state, tables, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.analogies.sides import case_hint, sides
from w2v_core.ui.text import errors_shown, literal

_ANSWERS = 8
_DRAWN = 3


def show(models: Sequence[ModelInfo]) -> None:
    examples = api.examples(*models)
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        text = state.typed(
            "Sum", "sum", examples.sum, help="Words joined by + and -.", on_change=state.remember, args=("expected", "")
        )
        hoped = state.typed("Expected answer", "expected", examples.answer if text == examples.sum else "", "Optional")
        inputs = st.toggle(
            "Let the inputs be answers",
            key="inputs",
            bind="query-params",
            help="The famous results bar the sum's own words. Often the nearest word is one of them.",
        )
    rows, floors = [], {}
    sheet.about(f"The sum {text}", *models)
    for model, cell, colour in sides(models):
        with cell, errors_shown():
            try:
                answer = api.solve(model, text, _ANSWERS, inputs=inputs, expected=hoped, **listing.chosen())
            except MissingWordError as missing:
                tries = f" Try {', '.join(missing.suggestions)}." if missing.suggestions else ""
                st.warning(literal(missing.explanation + tries), icon=":material/search_off:")
                continue
            written = _written(answer.terms)
            tables.heading(written, f"in {model.name}", colour)
            _answer(model, answer, colour)
            if hoped.strip():
                sheet.say(_rank_note(model.name, hoped, answer))
            if model.trained:
                floors[model.name] = answer.nearest.min_count
            if usual := case_hint(model, [term.word for term in answer.terms], models):
                better = _written([Term(sign, usual.get(word, word)) for sign, word in answer.terms])
                button(f"Try {literal(better)}", on_click=state.remember, args=("sum", better))
            rows += [
                {"model": model.name, "sum": written, "rank": rank, **one, "count": one.count}
                for rank, one in enumerate(answer.nearest, start=1)
            ]
    if rows:
        with controls:
            tables.csv_button("analogy", lambda: rows)
        listing.floor_line(floors)
        sheet.caption(
            "The star is the sum. Answers are drawn as shadows on the plane of its words; the list has the true order."
        )


def _written(terms: Sequence[Term]) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms).removeprefix("+ ")


def _rank_note(model: str, hoped: str, answer: Sum) -> str:
    word, rank = f"**{literal(answer.expected or hoped)}**", answer.expected_rank
    if not answer.expected:
        return f"{word} is not in {literal(model)}."
    if answer.expected_hidden:
        return f"{word} would be answer **number {rank:,}**, but it is not listed: it is rare, or a hidden name."
    return f"{word} is " + (f"answer **number {rank:,}**." if rank else "an input, so it is barred.")


def _answer(model: ModelInfo, answer: Sum, colour: str) -> None:
    terms, expected = answer.terms, answer.expected
    picture, listed = st.columns(2, gap="xsmall")
    rows = [
        [tables.number(rank, "d", faint=True), tables.text(one.word), *word_view.figures(one)]
        for rank, one in enumerate(answer.nearest, start=1)
    ]
    marked = [at for at, one in enumerate(answer.nearest) if one.word == expected]
    widths, header = word_view.figure_columns(answer.nearest)
    with listed:
        sheet.html(tables.table(rows, ["1.6em", "", *widths], ["", "Answer", *header], marked=marked))

    given, (words, points) = {term.word for term in terms}, answer.plane(_DRAWN)
    points = _upright(points, [words.index(term.word) for term in terms])
    fills = [colour if word in given else colours.GREY for word in words]
    figure = figures.word_figure(words, points[:-1], (275, 320), around=points[-1:], color=fills)
    star = {"symbol": "star", "size": 18, "color": colours.RED}
    figure.add_scatter(
        x=points[-1:, 0], y=points[-1:, 1], mode="markers", marker=star, hoverinfo="skip", showlegend=False
    )
    added, taken = ([points[words.index(term.word)] for term in terms if term.sign == sign] for sign in (1, -1))
    if (len(added), len(taken)) == (2, 1):  # man to king, and the same step from woman
        figures.arrow(figure, taken[0], added[0], colour)
        figures.arrow(figure, added[1], points[-1], colour)
    else:
        for start in added:
            figures.arrow(figure, start, points[-1], colour)
    with picture:
        figures.show(
            figure,
            f"{_written(terms)}: the sum (a star), and its answers projected onto the plane of its words",
            f"sum_{colour}",
            [model],
        )


def _upright(points: np.ndarray, terms: list[int]) -> np.ndarray:
    """Turned so that the second term lies left of the first, and the third below. Both models then look alike."""
    if len(terms) < 2:
        return points
    turned = points @ [1, 1j]
    turned *= np.exp(-1j * np.angle(turned[terms[0]] - turned[terms[1]]))
    flip = len(terms) > 2 and turned[terms[2]].imag > turned[terms[1]].imag
    return np.stack([turned.real, -turned.imag if flip else turned.imag], 1)
