"""Lesson 5: small runs that go wrong on purpose, beside one that doesn't."""

import streamlit as st

from w2v_core import api
from w2v_core.api import Workspace, lessons
from w2v_core.api.lessons import EXPERIMENTS, Experiment, direction, final_loss
from w2v_core.ui import colours, keys, listing, run_charts, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.learn.common import finished, say
from w2v_core.ui.text import note
from w2v_core.ui.train.run_view import show_diagnosis
from w2v_core.ui.word_view import nearest_list

_ANSWERS = ["lower", "about the same", "higher"]
_COLOURS = (colours.RED, colours.BLUE)


def show(workspace: Workspace) -> None:
    key = state.view("experiment", {key: one.title for key, one in EXPERIMENTS.items()}, "Experiment")
    experiment, asked = EXPERIMENTS[key], st.session_state.setdefault("predictions", {})
    if key not in asked:
        _ask(experiment, key, asked)
        return
    with st.spinner("Reading the sample"):
        sample = lessons.sample_material(workspace)
    if not (runs := finished(sample, [experiment.trial, experiment.against])):
        return
    curves = list(map(api.progress, runs))
    losses = [final_loss(one.curve) for one in curves]
    scores, pairs = lessons.shared_wordsim(runs)
    margins = (0.03, max(pairs, 1) ** -0.5)  # a correlation's standard error
    verdicts = [
        f"The {what} is **{direction(first, second, margin)}**: {first:.2f} against {second:.2f}."
        + (f" :gray[You said {guess}.]" if guess else "")
        for what, (first, second), margin, guess in zip(
            ("loss over the last tenth", "WordSim score"), (losses, scores), margins, asked[key], strict=True
        )
    ]
    if (work := runs[0].run.work / runs[1].run.work) > 1.5:
        verdicts.append(f"It took **{work:.1f} times** the work.")
    sheet.about(experiment.title, *runs)
    results, hint = st.columns([3, 2], gap="medium")
    with results:
        say("  \n".join(verdicts))
    with hint:
        say(experiment.hint, "hint")
    chart, *lists = st.columns([2, 1, 1], gap="medium")
    with chart:
        run_charts.side_by_side(curves, _COLOURS)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        with st.container():
            show_diagnosis(runs[0], brief=False)
        with st.container(width=200):
            word = state.typed("Neighbours of", "probe", "war")
        button("Predict again", on_click=asked.pop, args=[key])
    floors: dict[str, int] = {}
    for run, cell, colour in zip(runs, lists, _COLOURS, strict=True):
        with cell, st.container(gap="xxsmall"):
            tables.heading(run.name, f"on {word}", colour)
            for form in api.look_up_all(run, [word], on_note=note):
                floors |= nearest_list(run, form, 7)
    listing.floor_line(floors)
    sheet.caption(
        f"Dashed: the loss on held-out text, which is never trained on. Scores are on the {pairs} pairs that both runs "
        "know. Losses compare only if both predict the same thing."
    )


def _ask(experiment: Experiment, key: str, asked: dict[str, list[str | None]]) -> None:
    say(
        f"{experiment.question} Two small, real runs on the State of the Union addresses will show what that does. "
        f"**Predict first:** how will *{experiment.trial.name}* end, against *{experiment.against.name}*?"
    )
    with st.container(key=keys.box("lesson_guesses")):
        loss, score = st.columns(2)
        guesses = [
            loss.radio("Its training loss will be", _ANSWERS, None, key=f"loss_{key}"),
            score.radio(
                "Its score on WordSim, a test against people's ratings, will be", _ANSWERS, None, key=f"score_{key}"
            ),
        ]
    button("Run it", type="primary", icon=":material/play_arrow:", on_click=asked.update, args=[{key: guesses}])
    st.caption("Train gives the same diagnosis for every run of your own.")
