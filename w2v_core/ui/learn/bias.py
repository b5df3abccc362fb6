"""Lesson 8: removing a direction, and finding it again in the neighbours."""

import plotly.graph_objects as go
import streamlit as st

from w2v_core import api
from w2v_core.api import Workspace, lessons
from w2v_core.api.lessons import VOTERS, Need, Removal
from w2v_core.ui import colours, figures, sheet, state
from w2v_core.ui.learn.common import material, model_of, say, say_source
from w2v_core.ui.text import errors_shown, literal, note, plotly_literal

_STEPS = {"find": "Find a direction", "remove": "Remove it", "recover": "Ask the neighbours"}
_AXIS = "he - she, man - woman"


def show(workspace: Workspace) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        step = state.view("step", _STEPS, "Step")
    at_hand = material(workspace, Need(tokens=500_000, english=True))
    with errors_shown():
        if model := model_of(at_hand):
            with bar, st.popover("Change", icon=":material/edit:"):
                axis = state.typed("The direction, as pairs", "direction", _AXIS)
                words = state.typed_lines("Words to draw", "leaning", api.examples(model).people, height=110)
                found, ends = lessons.removal(model, axis, words, on_note=note)
            sheet.about(f"Bias: {_STEPS[step].lower()}", model)
            said, picture = st.columns([2, 3], gap="large")
            with said:
                say(_story(step, found, *(f"*{literal(end)}*" for end in ends)))
                sheet.caption(_credit(step))
            with picture:
                _bars(step, found, ends)
    say_source(at_hand, "this lesson uses it, if its text is large and in English")


def _story(step: str, found: Removal, low: str, high: str) -> str:
    if step == "find":
        first, last = (f"**{literal(found.words[at])}**" for at in (0, -1))
        return (
            f"The step from {low} to {high} is a direction, and every word lies somewhere along it. Of these words, "
            f"{first} lies furthest towards {low}, and {last} towards {high}. The vectors took that from the text."
            "\n\n**If we remove the direction, is the leaning gone?**"
        )
    if step == "remove":
        return (
            "From each vector, take away its part along the direction. Every word's cosine with it is now "
            f"**{max(map(abs, found.after)):.2f}**: by this measure, nothing is left.\n\nBut that was one direction of "
            f"many. The words that leaned most keep **{found.kept:.0%} of their {VOTERS} nearest neighbours**."
        )
    moral = (
        "The leaning is hidden from the measure, and **still there in the neighbours**."
        if found.shows
        else "Here the neighbours do no clearly better than a coin."
    )
    return (
        f"Now find each word's {VOTERS} neighbours in the cleaned vectors, and ask which way they used to lean.\n\n"
        f"For the {found.tested:,} words that leaned most, that gives the right side **{found.recovered:.0%}** of the "
        f"time. A coin gets 50%. {moral}"
    )


def _credit(step: str) -> str:
    return {
        "find": "Not every leaning is a stereotype: some are part of a word's meaning. Zero is the middling word.",
        "remove": "This is the neutralising step of Bolukbasi et al. (2016), applied to every word.",
        "recover": "For a single word it may fail. After Gonen and Goldberg (2019). The same holds for most "
        "directions, harmless ones too: words that are alike lean alike.",
    }[step]


def _bars(step: str, found: Removal, ends: tuple[str, str]) -> None:
    figure, rows = go.Figure(), list(range(len(found.words)))
    faded = {} if step == "find" else {"marker_color": colours.GREY, "opacity": 0.35}
    figure.add_bar(x=found.before, y=rows, orientation="h", name="Before", **{"marker_color": colours.BLUE} | faded)
    if step == "remove":
        figure.add_scatter(
            x=found.after, y=rows, mode="markers", name="After", marker={"size": 11, "color": colours.BLUE}
        )
    if step == "recover":
        name = "After: its neighbours' leaning"
        figure.add_bar(
            x=found.of_neighbours, y=rows, orientation="h", name=name, marker_color=colours.ORANGE, width=0.45
        )
    figure.update_layout(
        height=100 + 20 * len(rows),
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        barmode="overlay",
        hovermode=False,
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        xaxis={"title": plotly_literal("{}  ⟷  {}".format(*ends)), "zeroline": True},
        yaxis={
            "tickvals": rows,
            "ticktext": list(map(plotly_literal, found.words)),
            "tickfont": {"size": 15},
            "showgrid": False,
        },
    )
    figures.show(figure, "How far each word leans", "leanings")
