"""Exercises that check themselves on the student's model."""

from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import EXERCISES, MAX_TYPED, Answer, ModelInfo, Workspace
from w2v_core.ui import downloads, keys, notes, state
from w2v_core.ui.actions import button, once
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
            _another_try(workspace, key, answer)
            _result(workspace, key, answer)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        state.restore_choices()
        student = st.text_input("Your name", key="student", max_chars=MAX_TYPED, persist_state="session", width=260)
        state.keep("student")
        page = partial(api.answers_page, student, workspace=workspace)
        downloads.download_button("Download my answers", "answers.html", page, disabled=not answers)
    say_source(at_hand, "the exercises are checked on it")


def _ask(workspace: Workspace, key: str, model: ModelInfo, answer: Answer | None) -> None:
    exercise, guessing = EXERCISES[key], key == "guess"
    word = api.word_to_guess(model, answer) if guessing else ""
    say(exercise.task + (f"  \nThe word is **{literal(word)}**." if guessing else ""))
    before = answer.given if answer and not guessing else [""] * len(exercise.fields)
    form = f"answer_{key}_{len(answer.guesses) if answer else 0}"  # each guess has an empty one
    with st.form(keys.unique("form", form), border=False):
        given = [
            st.text_input(label, text, MAX_TYPED, f"{form}_{label}", placeholder=example and f"Such as: {example}")
            for (label, example), text in zip(exercise.fields.items(), before, strict=True)
        ]
        clicked = st.form_submit_button("Check", type="primary", icon=":material/check:")
    # Another model may have become the lesson's since the form was drawn. The answer is to what was shown then.
    shown_model, shown_word = st.session_state.get(f"asked_{key}", (model, word))
    st.session_state[f"asked_{key}"] = model, word
    if clicked:
        with st.spinner("Checking"):
            st.session_state[f"tried_{key}"] = once(
                f"check {form} {given}",
                lambda: api.check_answer(key, shown_model, given, workspace=workspace, word=shown_word),
            )
        st.rerun()


def _another_try(workspace: Workspace, key: str, solution: Answer) -> None:
    """A try at an exercise that is solved already is shown above the solution, and replaces it only on request."""
    tried: Answer | None = st.session_state.get(f"tried_{key}")
    if tried is None or tried.pin.created <= solution.pin.created:
        return
    said = f"**This try {'works too' if tried.solved else 'does not work'}.** {literal(tried.verdict)}"
    st.info(f"{said} Your solution below is kept.")
    if tried.solved and button("Hand in this one instead", key):
        api.keep_answer(key, tried, workspace=workspace)
        st.rerun()


def _result(workspace: Workspace, key: str, answer: Answer) -> None:
    said = f"**{'Solved' if answer.solved else 'Not yet'}.** {literal(answer.verdict)}"
    (st.success if answer.solved else st.warning)(said)
    st.html(f'<div class="w2v-evidence">{api.evidence_markup(answer)}</div>')
    store = partial(api.explain_answer, key, workspace=workspace)
    notes.box(EXERCISES[key].question, f"explained_{key}", answer.pin.note, store, 100)
