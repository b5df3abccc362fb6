"""Lesson 6: when to take pretrained vectors, and when to train your own."""

from typing import Any

import streamlit as st

from w2v_core.analysis.evaluation import scorecard
from w2v_core.analysis.examples import example_words
from w2v_core.analysis.model_comparison import usual_word_count
from w2v_core.analysis.neighbours import nearest
from w2v_core.errors import UserError
from w2v_core.lessons.coverage import Coverage, coverage
from w2v_core.lessons.experiments import growing
from w2v_core.lessons.transfer import FOLDS, Curves, label_columns, learning_curves
from w2v_core.ui import colours, state, tables
from w2v_core.ui.compare.pair import Pair
from w2v_core.ui.learn.common import Material, finished, material, say
from w2v_core.ui.model_picker import opened
from w2v_core.ui.text import literal
from w2v_core.ui.word_view import known_forms, neighbour_list
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

_VIEWS = {"coverage": "Coverage and senses", "text": "More text", "transfer": "Transfer learning", "next": "Where next"}


def show(workspace: Workspace) -> None:
    view = state.view("question", _VIEWS)
    if view == "next":
        _where_next()
        return
    at_hand = material(workspace)
    pretrained = [entry for entry in models.entries(workspace) if entry.usable and not entry.is_run]
    pretrained = sorted(pretrained, key=lambda entry: entry.name != state.remembered("other"))[:1]
    {"coverage": _coverage, "text": _more_text, "transfer": _transfer}[view](at_hand, pretrained)
    with st.container(horizontal=True, vertical_alignment="center"):
        at_hand.say_source("this lesson uses it and its text")
        if not pretrained:
            state.link("models", "Get GoogleNews to see it here too")


def _coverage(at_hand: Material, pretrained: list[Entry]) -> None:
    say(
        "No model has every word. Your own drops the rare ones, which are many words but little of the text. A "
        "pretrained one lacks your text's special words, and gives a word **the sense that it had in its own text**."
    )
    if not (own := at_hand.entry()):
        return
    entries, example = [own, *pretrained], example_words(opened(own).words)[0]
    if pretrained and len((pair := Pair(at_hand.workspace, (own, pretrained[0]))).shared) > 100:
        found = pair.compared(usual_word_count(pair.shared), names=False)
        example = pair.shared.word(found.places[found.most_different()[0]], 0)
    cells = st.columns([3, 3, 2, 2] if pretrained else [3, 2], gap="medium")
    with st.container(horizontal=True, horizontal_alignment="right"), st.container(width=420):
        word = state.typed("Neighbours of", "sense", example)
    for entry, first, second, colour in zip(entries, cells, cells[len(entries) :], colours.SIDES, strict=False):
        with first, st.container(gap="xxsmall"):
            known = _covered(entry.version, at_hand.corpus.key, entry, at_hand)
            tables.heading(entry.name, f"covers {known.tokens:.1%} of the text", colour)
            rows = [[tables.text(missing), tables.number(count, ",d")] for missing, count in known.missing]
            st.html(tables.table(rows, ["", "6em"], [f"It lacks {1 - known.words:.0%} of the words, such as", "Count"]))
        with second, st.container(gap="xxsmall"):
            for form in known_forms(entry, [word], entries):
                tables.heading(form, f"in {entry.name}", colour)
                neighbour_list("", nearest(opened(entry), form, 8))


def _more_text(at_hand: Material, pretrained: list[Entry]) -> None:
    say("How much text is enough? Small runs get **more and more of it**, and equal training time.")
    if len(trials := growing(at_hand.corpus)) < 2:
        raise UserError("This text is too small to take shares of it. Choose a model with 40,000 tokens or more.")
    if not _asked(f"growing {at_hand.corpus.key}", "Train them"):
        return
    if not (runs := finished(at_hand.workspace, at_hand.corpus, trials)):
        return
    others = [*filter(None, [at_hand.own]), *pretrained]
    scores, pairs = _wordsim([entry.version for entry in [*runs, *others]], [*runs, *others])
    sizes = [run.record["corpus"]["tokens"] for run in runs]
    lines = [_line("The small runs", colours.GREY, sizes, scores)]
    for entry, score in zip(others, scores[len(runs) :], strict=True):
        colour = colours.BLUE if entry.is_run else colours.ORANGE
        lines.append(
            _line(entry.name, colour, [sizes[0], sizes[-1]], [score] * 2)
            | {"symbol": "none", "lineStyle": {"type": "dashed", "width": 3}}
        )
    _chart(lines, "Tokens of text", "WordSim score")
    st.caption(f"On the {pairs} pairs that all know. With so few, a difference under {2 / pairs**0.5:.1f} may be luck.")


def _transfer(at_hand: Material, pretrained: list[Entry]) -> None:
    say(
        "Word vectors are learned without labels. Do they help when **labels are scarce**? A classifier is given each "
        "document's mean word vector. The baseline, TF-IDF, gets its word counts, weighted towards the rare."
    )
    if not (columns := _label_columns(at_hand.corpus.key, at_hand)):
        raise UserError("This text has no column to predict. One needs two values with 20 documents each.")
    if not (own := at_hand.entry()):
        return
    controls, canvas = st.columns([1, 3], gap="medium")
    with controls:
        column = state.select("Predict", "label", {name: name for name in columns})
        if not _asked(f"transfer {at_hand.corpus.key}", "Measure it"):
            return
    entries = [own, *pretrained]
    with canvas:
        if not (made := _curves([entry.version for entry in entries], column)):
            bar = st.progress(0.0, "Fitting classifiers")
            vectors = list(map(opened, entries))
            made.append(
                learning_curves(
                    at_hand.table,
                    at_hand.corpus,
                    column,
                    vectors,
                    lambda share: bar.progress(share, "Fitting classifiers"),
                )
            )
            bar.empty()
        curves, fills = made[0], [*colours.SIDES[: len(entries)], colours.GREY]
        lines = [
            _line(name, fill, curves.labelled, folds.mean(1).tolist())
            for (name, folds), fill in zip(curves.accuracy, fills, strict=True)
        ]
        _chart(lines, "Labelled documents", "Accuracy")
    spread = max(folds.std(1, ddof=1).mean() for _, folds in curves.accuracy)
    controls.markdown(
        f"{literal(', '.join(curves.classes))}, in equal numbers. Guessing gets **{1 / len(curves.classes):.2f}**."
    )
    controls.caption(
        f"Logistic regression; means of {FOLDS} folds, which differ by about {spread:.2f}. Vectors trained here have "
        "read all the documents, but none of the labels."
    )


def _where_next() -> None:
    say("You have seen how the vectors are made. Three things are worth checking before you believe them.")
    steps = [
        (
            "compare",
            "Is it real?",
            "Two seeds give different neighbours. Set a difference against that noise.",
            {"view": "models"},
        ),
        (
            "map",
            "How t-SNE misleads",
            "Change only the perplexity, and clusters move, swell and part.",
            {"show": "words", "method": "tsne", "second": "perplexity"},
        ),
        (
            "analogies",
            "Bias",
            "Vectors pick up the text's stereotypes. Measure them, in your text and in the news.",
            {"task": "bias"},
        ),
    ]
    st.caption("These pages need a model. With none, press Train on the sample on the start page.")
    for cell, (page, title, what, view) in zip(st.columns(len(steps)), steps, strict=True):
        with cell.card(title):
            say(what, page)
            st.space("stretch")
            if st.button(f"Open {page.capitalize()}", icon=":material/arrow_forward:"):
                state.go_to(page, **view)


def _asked(key: str, label: str) -> bool:
    asked = st.session_state.setdefault("lesson_asked", set())
    if key not in asked:
        st.button(label, type="primary", icon=":material/play_arrow:", on_click=asked.add, args=[key])
    return key in asked


def _line(name: str, colour: str, xs: list[int], ys: list[float]) -> dict[str, Any]:
    points = [[x, round(y, 3)] for x, y in zip(xs, ys, strict=False)]
    return {"name": name, "type": "line", "data": points, "color": colour, "symbolSize": 10, "lineStyle": {"width": 4}}


def _chart(lines: list[dict[str, Any]], across: str, up: str) -> None:
    large = {"nameLocation": "middle", "nameTextStyle": {"fontSize": 16}, "axisLabel": {"fontSize": 15, "margin": 12}}
    st.echarts_chart(
        {
            "animation": False,
            "legend": {"top": 0, "textStyle": {"fontSize": 16}},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 30, "top": 36, "bottom": 0},
            "xAxis": {"type": "log", "name": across, "nameGap": 34, "min": "dataMin", "max": "dataMax", **large},
            "yAxis": {"type": "value", "name": up, "scale": True, "splitNumber": 4, **large},
            "series": lines,
        },
        height=330,
        alt=f"{up} against {across.lower()}",
    )


@st.cache_data(max_entries=8, show_spinner="Counting")
def _covered(key: object, corpus: str, _entry: Entry, _at_hand: Material) -> Coverage:
    return coverage(opened(_entry), _at_hand.corpus)


@st.cache_data(max_entries=8, show_spinner="Scoring")
def _wordsim(key: object, _entries: list[Entry]) -> tuple[list[float], int]:
    results = scorecard(list(map(opened, _entries)), ["wordsim353"])
    if results[0].score is None:
        raise UserError("The test is in English, and these models know too few of its words.")
    return [one.score or 0 for one in results], results[0].items


@st.cache_data(max_entries=8, show_spinner="Looking for labels")
def _label_columns(corpus: str, _at_hand: Material) -> list[str]:
    return label_columns(_at_hand.table, _at_hand.corpus)


@st.cache_resource(max_entries=8, show_spinner=False)
def _curves(key: object, column: str) -> list[Curves]:
    """Filled by the caller, which can then show its progress."""
    return []
