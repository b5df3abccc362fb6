"""Exercises that check themselves on the student's model."""

from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import EXERCISES, MAX_TYPED, Answer, ModelInfo, Workspace
from w2v_core.ui import state
from w2v_core.ui.actions import once
from w2v_core.ui.learn.common import material, model_of, say, say_source
from w2v_core.ui.text import errors_shown, literal


def show(workspace: Workspace) -> None:
    answers = api.answers_in(workspace)
    ticks = {key: " :material/check:" for key, answer in answers.items() if answer.solved}
    key = state.view("exercise", {key: one.title + ticks.get(key, "") for key, one in EXERCISES.items()}, "Exercise")
    at_hand, answer = material(workspace), answers.get(key)
    if not (model := model_of(at_hand)):
        return
    asking, result = st.columns(2, gap="large")
    with asking, errors_shown():
        _ask(workspace, key, model, answer)
    with result, errors_shown():
        if answer:
            _result(workspace, key, answer)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        student = st.text_input("Your name", key="student", max_chars=MAX_TYPED, persist_state="session", width=260)
        page, icon = partial(api.answers_page, student, workspace=workspace), ":material/download:"
        st.download_button(
            "Download my answers", page, "answers.html", "text/html", on_click="ignore", icon=icon, disabled=not answers
        )
    say_source(at_hand, "the exercises are checked on it")


def _ask(workspace: Workspace, key: str, model: ModelInfo, answer: Answer | None) -> None:
    exercise, guessing = EXERCISES[key], key == "guess"
    say(exercise.task + (f"  \nThe word is **{literal(api.word_to_guess(model, answer))}**." if guessing else ""))
    before = answer.given if answer and not guessing else [""] * len(exercise.fields)
    with st.form(f"answer_{key}", clear_on_submit=guessing, border=False):
        given = [
            st.text_input(
                label, text, MAX_TYPED, f"answer_{key}_{label}", placeholder=example and f"Such as: {example}"
            )
            for (label, example), text in zip(exercise.fields.items(), before, strict=True)
        ]
        clicked = st.form_submit_button("Check", type="primary", icon=":material/check:")
    if clicked:
        with st.spinner("Checking"):
            once(
                f"check {key} {[] if guessing else given}",
                lambda: api.check_answer(key, model, given, workspace=workspace),
            )
        st.rerun()


def _result(workspace: Workspace, key: str, answer: Answer) -> None:
    said = f"**{'Solved' if answer.solved else 'Not yet'}.** {literal(answer.verdict)}"
    (st.success if answer.solved else st.warning)(said)
    st.html(f'<div class="w2v-evidence">{api.evidence_markup(answer)}</div>')
    box = f"explained_{key}"
    explanation = st.text_area(
        EXERCISES[key].question, answer.pin.note, 100, api.MAX_NOTE, box, on_change=state.edited(box)
    )
    if state.was_edited(box):
        api.explain_answer(key, explanation, workspace=workspace)
