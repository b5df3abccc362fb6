"""Lesson 6: when to take pretrained vectors, and when to train your own."""

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.model_comparison import usual_word_count
from w2v_core.analysis.neighbours import nearest
from w2v_core.lessons.coverage import Coverage, coverage
from w2v_core.ui import colours, state, tables
from w2v_core.ui.compare.pair import Pair
from w2v_core.ui.learn.common import Material, material, say
from w2v_core.ui.learn.measured import more_text, transfer
from w2v_core.ui.model_picker import opened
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
    {"coverage": _coverage, "text": more_text, "transfer": transfer}[view](at_hand, pretrained)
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


@st.cache_data(max_entries=8, show_spinner="Counting")
def _covered(key: object, corpus: str, _entry: Entry, _at_hand: Material) -> Coverage:
    return coverage(opened(_entry), _at_hand.corpus)
