"""A sum of words in each model: drawn, and with its nearest words."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.analysis.analogy import Answer, Term, parse_sum, solve
from w2v_core.analysis.examples import example_sum
from w2v_core.analysis.lookup import typed_word
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.projection import principal_axes
from w2v_core.ui import colours, figures, state, tables
from w2v_core.ui.analogies.sides import any_knows, sides
from w2v_core.ui.model_picker import opened, opened_beside
from w2v_core.ui.text import errors_shown, literal
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.words import why_missing

_ANSWERS = 8
_DRAWN = 3


def show(workspace: Workspace, entries: Sequence[Entry]) -> None:
    example, its_answer = example_sum([opened(entry) for entry in entries])
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        text = state.typed(
            "Sum", "sum", example, help="Words joined by + and -.", on_change=state.remember, args=("expected", "")
        )
        hoped = state.typed("Expected answer", "expected", its_answer if text == example else "", "Optional")
        inputs = st.toggle(
            "Let the inputs be answers",
            key="inputs",
            bind="query-params",
            help="The famous results bar the sum's own words. Often the nearest word is one of them.",
        )
    typed, rows = parse_sum(text, any_knows(entries)), []
    for entry, cell, colour in sides(entries):
        with cell, errors_shown():
            model, beside = opened(entry), opened_beside(entry, entries)
            forms = [form_of(model, term.word, beside) for term in typed]
            if None in forms:
                missing = why_missing(workspace, entry, model, typed_word(typed[forms.index(None)].word))
                tries = f" Try {', '.join(missing.suggestions)}." if missing.suggestions else ""
                st.warning(literal(missing.explanation + tries), icon=":material/search_off:")
                continue
            terms = [Term(term.sign, form) for term, form in zip(typed, forms, strict=True) if form]
            expected = form_of(model, hoped, beside) if hoped.strip() else None
            answer = solve(model, terms, _ANSWERS, inputs=inputs, expected=expected)
            written = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms).removeprefix("+ ")
            tables.heading(written, f"in {entry.name}", colour)
            _answer(model, terms, answer, expected, colour)
            if hoped.strip():
                st.markdown(_rank_note(entry.name, expected or hoped, answer.expected_rank, known=bool(expected)))
            rows += [
                {"model": entry.name, "sum": written, "rank": rank, **one._asdict()}
                for rank, one in enumerate(answer.nearest, start=1)
            ]
    if rows:
        with controls:
            tables.csv_button("analogy", lambda: rows)
        st.caption(
            "The star is the sum. Answers are drawn as shadows on the plane of its words; the list has the true order."
        )


def _rank_note(model: str, word: str, rank: int | None, *, known: bool) -> str:
    if not known:
        return f"**{literal(word)}** is not in {literal(model)}."
    return f"**{literal(word)}** is " + (f"answer **number {rank:,}**." if rank else "an input, so it is barred.")


def _answer(model: Model, terms: list[Term], answer: Answer, expected: str | None, colour: str) -> None:
    picture, listed = st.columns([3, 2], gap="xsmall")
    rows = [
        [tables.number(rank, "d", faint=True), tables.text(one.word), tables.number(one.similarity, ".2f", faint=True)]
        for rank, one in enumerate(answer.nearest, start=1)
    ]
    marked = [at for at, one in enumerate(answer.nearest) if one.word == expected]
    listed.html(tables.table(rows, ["1.6em", "", "3.4em"], ["", "Answer", "Cosine"], marked=marked))

    given = list(dict.fromkeys(term.word for term in terms))
    words = list(dict.fromkeys([*given, *(one.word for one in answer.nearest[:_DRAWN]), *filter(None, [expected])]))
    unit = model.units_of(words)
    weights = [1 if word in given else 1e-3 for word in words]  # the plane of the sum, with the answers' shadows on it
    points = principal_axes(np.vstack([unit, answer.vector]), weights=[*weights, 1])
    points = _upright(points, [words.index(term.word) for term in terms])
    fills = [colour if word in given else colours.GREY for word in words]
    figure = figures.word_figure(words, points[:-1], (330, 320), around=points[-1:], color=fills)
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
        figures.show(figure, f"sum_{colour}", "The sum's words and its answers")


def _upright(points: np.ndarray, terms: list[int]) -> np.ndarray:
    """Turned so that the second term lies left of the first, and the third below. Both models then look alike."""
    if len(terms) < 2:
        return points
    turned = points @ [1, 1j]
    turned *= np.exp(-1j * np.angle(turned[terms[0]] - turned[terms[1]]))
    flip = len(terms) > 2 and turned[terms[2]].imag > turned[terms[1]].imag
    return np.stack([turned.real, -turned.imag if flip else turned.imag], 1)
