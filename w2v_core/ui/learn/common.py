"""What the lessons share: their text, the model and corpus at hand, and the wait for a small run."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status, Workspace, lessons
from w2v_core.api.lessons import Material, Need, Trial
from w2v_core.ui import keys, sheet, state
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import literal
from w2v_core.ui.work import live

_SAMPLE = "(the sample)"


def material(workspace: Workspace, need: Need | None = None) -> Material:
    """The visitor's chosen model and its text, if they suit. The sample always does."""
    wanted = state.remembered("taught") or state.remembered("model")
    with st.spinner("Reading the text"):
        if wanted == _SAMPLE:
            return lessons.sample_material(workspace)
        at_hand = lessons.material(workspace, wanted, need or Need())
    if (
        wanted
        and wanted != api.WELCOME_NAME
        and all(one.name != wanted for one in api.list_models(workspace=workspace))
    ):
        instead = f'"{at_hand.own.name}"' if at_hand.own else "the sample"
        st.warning(
            literal(f'There is no model "{wanted[:100]}" here, so this shows {instead}.'), icon=":material/warning:"
        )
        state.forget("taught" if state.remembered("taught") else "model")
    return at_hand


def model_of(at_hand: Material) -> ModelInfo | None:
    """None while the sample's run is still going."""
    if at_hand.own:
        return at_hand.own
    sample = partial(api.welcome_model, workspace=state.workspace())
    return next(iter(_ended([sample()], partial(sample, again=True))), None)


def own_model(at_hand: Material) -> dict[str, str]:
    """For `state.go_to`, so that another page opens on the lesson's model."""
    return {"model": at_hand.own.name if at_hand.own else api.WELCOME_NAME}


def say_source(at_hand: Material, more: str) -> None:
    """`more` is what the lesson would show with a model of the visitor's own."""
    names = [one.name for one in api.list_models(workspace=state.workspace()) if one.trained and one.usable]
    said = f"From the built-in {at_hand.name}." + f" Train a model of your own, and {more}." * (not names)
    said = f"From the model {at_hand.own.name} and its text, {at_hand.name}." if at_hand.own else said
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(f"{said} {at_hand.passed_over}." if at_hand.passed_over else said), width="content")
        if names:
            with st.popover("Another model", type="tertiary"):
                options = {"": "One that suits"} | {name: name for name in names} | {_SAMPLE: "The sample"}
                state.select("Model", "taught", options)


def draw_again() -> int:
    """The button, and the seed of the draw that it has reached."""
    draw: int = st.session_state.setdefault("lesson_draw", 0)
    button("Draw again", icon=":material/casino:", on_click=st.session_state.update, args=[{"lesson_draw": draw + 1}])
    return draw


def say(text: str, key: str = "intro") -> None:
    """A lesson's own sentences, large enough for the back of a room."""
    sheet.say(text, st.container(key=keys.box(f"lesson_{key}")))


def finished(at_hand: Material, trials: Sequence[Trial]) -> list[ModelInfo]:
    """The trials' runs. Until they have all ended, none, and their progress."""
    return _ended(at_hand.runs(trials), lambda: at_hand.runs(trials, again=True))


def _ended(runs: list[ModelInfo], again: Callable[[], object]) -> list[ModelInfo]:
    if any(run.active for run in runs):
        live(lambda: _progress(runs), 0.5)
        return []
    if broken := next((run for run in runs if run.status is not Status.READY), None):
        st.error(literal(f"The lesson's run did not finish: it is {broken.status}. {broken.problem or ''}"))
        if button("Try again"):
            once("lesson", again)
            st.rerun()
        return []
    return runs


def _progress(runs: list[ModelInfo]) -> None:
    now = list(map(api.progress, runs))
    if not any(one.model.active for one in now):
        st.rerun()
    share = sum(one.share for one in now) / len(now)
    st.progress(share, "Training, for a few seconds. This won't be added to your models.")
