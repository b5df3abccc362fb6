"""What the lessons share: their text, the model and corpus at hand, and the wait for a small run."""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status, Workspace, lessons
from w2v_core.api.lessons import HEALTHY, Material, Trial
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.text import literal
from w2v_core.ui.work import live


def material(workspace: Workspace) -> Material:
    """The visitor's chosen model and its text. With none, the sample, which a lesson trains on when it needs to."""
    with st.spinner("Reading the text"):
        at_hand = lessons.material(workspace, wanted := state.remembered("model"))
    if wanted and all(one.name != wanted for one in api.list_models(workspace=workspace)):
        instead = f'"{at_hand.own.name}"' if at_hand.own else "the sample"
        st.warning(
            literal(f'There is no model "{wanted[:100]}" here, so this shows {instead}.'), icon=":material/warning:"
        )
        state.forget("model")
    return at_hand


def model_of(at_hand: Material) -> ModelInfo | None:
    """None while the sample's run is still going."""
    return at_hand.own or next(iter(finished(at_hand, [HEALTHY], "the sample")), None)


def say_source(at_hand: Material, more: str) -> None:
    """`more` is what the lesson would show with a model of the visitor's own."""
    if not at_hand.own:
        st.caption(f"From the built-in {literal(at_hand.name)}. Train a model of your own, and {more}.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"From the model {at_hand.own.name} and its text, {at_hand.name}."), width="content")
        names = [one.name for one in api.list_models(workspace=state.workspace()) if one.trained and one.usable]
        if len(names) > 1:
            with st.popover("Another model", type="tertiary"):
                state.select("Model", "model", {name: name for name in names}, at_hand.own.name)


def draw_again() -> int:
    """The button, and the seed of the draw that it has reached."""
    draw: int = st.session_state.setdefault("lesson_draw", 0)
    st.button(
        "Draw again", icon=":material/casino:", on_click=st.session_state.update, args=[{"lesson_draw": draw + 1}]
    )
    return draw


def say(text: str, key: str = "intro") -> None:
    """A lesson's own sentences, large enough for the back of a room."""
    st.container(key=f"lesson_{key}").markdown(text)


def finished(at_hand: Material, trials: Sequence[Trial], name: str | None = None) -> list[ModelInfo]:
    """The trials' runs, under their own names or this one. Until they have all ended, none, and their progress."""
    runs = at_hand.runs(trials, name=name)
    if any(run.active for run in runs):
        live(lambda: _progress(runs), 0.5)
        return []
    if broken := next((run for run in runs if run.status is not Status.READY), None):
        st.error(literal(f"The lesson's run did not finish: it is {broken.status}. {broken.problem or ''}"))
        if st.button("Try again"):
            once("lesson", lambda: at_hand.runs(trials, again=True))
            st.rerun()
        return []
    return runs


def _progress(runs: list[ModelInfo]) -> None:
    now = list(map(api.progress, runs))
    if not any(one.model.active for one in now):
        st.rerun()
    share = sum(one.share for one in now) / len(now)
    st.progress(share, "Training, for a few seconds. This won't be added to your models.")
