"""The Words page's side: a word's neighbours, and the ways on."""

from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.ui import colours, listing, state, tables, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.pretrained_view import offer_rest


def show(model: ModelInfo, text: str, *, explained: bool) -> None:
    """If a missing word has been `explained` already, nothing more is said of it."""
    try:
        with st.spinner("Looking it up"):
            form = api.look_up(model, text)
    except api.MissingWordError as missing:
        if not explained:
            word_view.explain(missing, "word")
        offer_rest(model)
        return
    found = api.neighbours(model, form.word, **listing.chosen())
    word_view.heading(form, "is nearest to", colours.RED)
    word_view.walkable_list(model, form, found, partial(state.remember, "word"))
    with st.container(horizontal=True, gap="xsmall"):
        if button("Map"):
            state.go_to("map", find=form.word, show="words")
        if button("Compare"):
            word_view.open_on_compare(model, form.word)
        tables.csv_button("neighbours", lambda: [{"of": form.word, **one} for one in found])
