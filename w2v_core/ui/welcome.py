"""The start page's map: the sample, first at random and then as it is learned."""

import streamlit as st

from w2v_core import api
from w2v_core.api import Workspace
from w2v_core.ui import listing
from w2v_core.ui.actions import button
from w2v_core.ui.map import palettes, requests
from w2v_core.ui.map.large import SETTLING_SECONDS, word_scene
from w2v_core.ui.text import literal
from w2v_core.ui.work import live

_OPENING = "energy"


def show(workspace: Workspace) -> None:
    with st.spinner("Reading the sample"):
        first = api.welcome_model(again=st.session_state.get("welcome_again", True), workspace=workspace)
    st.session_state["welcome_again"] = False
    if not (first.usable or first.active):
        st.warning(literal(f"The sample's map could not be made. {first.problem or ''}"), icon=":material/warning:")
        button("Try again", on_click=st.session_state.update, kwargs={"welcome_again": True})
        return
    settled = first.usable and api.word_map(first, **listing.chosen()).share == 1

    def draw() -> None:
        model = (run := api.progress(first)).model
        found = api.word_map(model, **listing.chosen()) if model.usable else api.untrained_map(model)
        if not settled and (found.share == 1 or not (model.usable or model.active)):
            st.rerun()
        scene = word_scene(model, found, palettes.by_region(found), {"uses": "In the text"})
        scene["actions"]["many"] = {"csv": "CSV"}  # the other pages may have another model
        scene |= {"place": "inline", "title": f"{found.total:,} words of the State of the Union addresses"}
        scene |= {"opening": _OPENING} if found.share == 1 else {}
        if not model.usable:
            doing = run.note or f"Training word2vec on them: {run.share:.0%}."
            scene |= {
                "doing": doing,
                "share": run.share * 0.99,
                "caption": "Before training, each word's place is random.",
            }
        requests.serve(model, found, scene)

    live(draw, None if settled else SETTLING_SECONDS)
