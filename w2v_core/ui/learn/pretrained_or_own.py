"""Lesson 6: when to take pretrained vectors, and when to train your own."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Workspace
from w2v_core.api.lessons import Material, Need
from w2v_core.ui import colours, listing, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.learn import heat
from w2v_core.ui.learn.common import material, model_of, own_model, say, say_source
from w2v_core.ui.learn.measured import more_text, transfer
from w2v_core.ui.model_picker import NOTHING
from w2v_core.ui.text import errors_shown
from w2v_core.ui.word_view import found_word, heading, nearest_list

_VIEWS = {"coverage": "Coverage and senses", "text": "More text", "transfer": "Transfer learning", "next": "Where next"}
_NEEDS = {
    "coverage": Need(tokens=100_000),
    "text": Need(tokens=500_000, english=True),
    "transfer": Need(tokens=100_000, labels=True),
    "next": Need(tokens=100_000, labels=True),
}


def show(workspace: Workspace) -> None:
    view = state.view("question", _VIEWS)
    at_hand = material(workspace, _NEEDS[view])
    pretrained = [model for model in api.list_models(workspace=workspace) if model.usable and not model.trained]
    pretrained = sorted(pretrained, key=lambda model: model.name != state.remembered("other"))[:1]
    if view == "next":
        _where_next(at_hand, pretrained)
        return
    with errors_shown():
        {"coverage": _coverage, "text": more_text, "transfer": transfer}[view](at_hand, pretrained)
    with st.container(horizontal=True, vertical_alignment="center"):
        say_source(at_hand, "this lesson uses it and its text")
        if not pretrained and not workspace.host:
            state.link("models", "Get GoogleNews to see it here too")


def _coverage(at_hand: Material, pretrained: list[ModelInfo]) -> None:
    say(
        "No model has every word. Your own drops the rare ones, which are many words but little of the text. A "
        "pretrained one lacks your text's special words, and gives a word **the sense that it had in its own text**."
    )
    if not (own := model_of(at_hand)):
        return
    models, example = [own, *pretrained], api.examples(own).words[0]
    sheet.about("Coverage and senses", *models)
    with st.spinner("Comparing the two"):
        if pretrained and api.shared_words(own, pretrained[0]).words > 100:
            example = api.compare_models(own, pretrained[0], 1).most_different[0].word
    cells = [cell for half in st.columns([4, 3], gap="medium") for cell in half.columns(len(models), gap="medium")]
    with st.container(horizontal=True, horizontal_alignment="right"), st.container(width=420):
        word = state.typed("Neighbours of", "sense", example)
    floors, strips = dict[str, int](), list[str]()
    for model, first, second, colour in zip(models, cells, cells[len(models) :], colours.SIDES, strict=False):
        with first, st.container(gap="xxsmall"):
            known = at_hand.coverage(model)
            tables.heading(model.name, f"has vectors for {known.tokens:.1%} of the text", colour)
            rows = [[tables.text(missing), tables.number(count, ",d")] for missing, count in known.missing]
            sheet.html(
                tables.table(rows, ["", "6em"], [f"It lacks {1 - known.words:.0%} of the words, such as", "Count"])
            )
        with second, st.container(gap="xxsmall"):
            if form := found_word(model, word, input_key="sense", beside=models):
                heading(form, f"in {model.name}", colour)
                floors |= nearest_list(model, form.word, 8)
                strips += [] if form.guess else [heat.strip(model.name, api.load(model)[form.word])]
    sheet.html("".join(strips))
    if len(strips) > 1:
        st.caption("The word's numbers in each model. They can't be matched up: each model has its own axes.")
    listing.floor_line(floors)


def _where_next(at_hand: Material, pretrained: list[ModelInfo]) -> None:
    if not (model := model_of(at_hand)):
        return
    pair = own_model(at_hand) | {"other": pretrained[0].name if pretrained else NOTHING}
    say("You have seen how the vectors are made. Four things are worth checking before you believe them.")
    steps = [
        (
            "compare",
            "How steady is a list?",
            "Two seeds give different neighbours. "
            + (
                "Try other seeds before you quote one."
                if model.own
                else "Train a model, then try it under other seeds."
            ),
            {"view": "word"},
        ),
        (
            "groups",
            "Is a difference real?",
            "Two lists differ by luck too. A test over documents tells which words two groups use differently.",
            {"ask": "use"},
        ),
        (
            "map",
            "How t-SNE misleads",
            "Change only the perplexity, and clusters move, swell and part.",
            {"show": "chosen", "method": "tsne", "second": "perplexity"},
        ),
        (
            "analogies",
            "Bias",
            "Vectors pick up the text's stereotypes. Measure them with lists of words, as in psychology.",
            {"task": "bias"},
        ),
    ]
    for cell, (page, title, what, view) in zip(st.columns(len(steps)), steps, strict=True):
        with cell.card(title):
            say(what, page)
            st.space("stretch")
            if page == "compare" and not model.own:  # a visitor can't repeat the host's run
                state.link("train", "Train a model", state.NEW_RUN)
            elif button(f"Open {page.capitalize()}", icon=":material/arrow_forward:"):
                state.go_to(page, **view, **pair)
