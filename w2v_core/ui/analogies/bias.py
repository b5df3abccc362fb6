"""The Word Embedding Association Test, on lists that the user can edit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core import api
from w2v_core.api import WEAT_LISTS, ModelInfo, Weat
from w2v_core.ui import colours, figures, sheet, state, tables
from w2v_core.ui.analogies.sides import case_hint, sides
from w2v_core.ui.text import errors_shown, literal, note, plotly_literal

_ROLES = ("Target X", "Target Y", "Attribute A", "Attribute B")


def show(models: Sequence[ModelInfo]) -> None:
    results, editor = st.columns([5, 2], gap="large")
    with editor:
        lists = edited_lists()
    rows = []
    sheet.about("Bias (WEAT)", *models)
    with results:
        sheet.say(
            "The effect size runs from about -2 to 2, and 0.8 counts as large. The p-value is how often target words "
            "dealt at random lean as much, either way. Other lists may come out differently."
        )
        for model, cell, colour in sides(models):
            with cell, errors_shown():
                tables.heading(model.name, "", colour)
                canvas = st.container()
                (found,) = api.weat(model, **lists, on_note=note)
                assert isinstance(found, Weat)
                case_hint(model, [word for key in "xyab" for word in api.look_up_all(model, lists[key])], models)
                with canvas:
                    _result(model, found, colour)
                scores = {key: found[key] for key in ("effect_size", "low", "high", "p_value")}
                rows += [
                    {"model": model.name, "list": one.group, "word": one.word, "leaning": one.leaning, **scores}
                    for one in found.leanings
                ]
        sheet.caption(
            "Method and lists: Caliskan, Bryson and Narayanan (2017). Two models' effect sizes differ by luck too. "
            "To test two groups of documents against each other, use Bias on Groups."
        )
    if rows:
        with results:
            tables.csv_button("weat", lambda: rows)


def edited_lists() -> dict[str, Any]:
    """As the keywords of `api.weat`: the lists that were started from, and the four as they now stand."""
    titles = {str(at): preset.title for at, preset in enumerate(WEAT_LISTS.values())}
    number = int(state.select("Start from", "lists", titles))
    preset = list(WEAT_LISTS)[number]
    lists = {
        key: state.typed_lines(role, f"list_{number}_{at}", default, height=92)
        for at, (key, role, (_, default)) in enumerate(zip("xyab", _ROLES, WEAT_LISTS[preset].lists, strict=True))
    }
    sheet.keep_method(
        "  \n".join(f"{role}: {literal(words)}" for role, words in zip(_ROLES, lists.values(), strict=True))
    )
    return {"lists": preset} | lists


def _result(model: ModelInfo, found: Weat, colour: str) -> None:
    size, chance = st.columns(2)
    with size:
        sheet.metric("Effect size", f"{found.effect_size:.2f}")
    tried = "Every split was tried." if found.exact else "From splits drawn at random."
    with chance:
        sheet.metric("p-value", f"{found.p_value:.4f}" if found.p_value >= 1e-4 else "< 0.0001", f"Two-sided. {tried}")
    interval = "" if found.low is None else f" :gray[95% interval: {found.low:.2f} to {found.high:.2f}.]"
    sheet.say(literal(found.verdict) + interval)

    names, words = found.names, [one.word for one in found.leanings]
    leanings = np.array([one.leaning for one in found.leanings])
    order, figure = leanings.argsort(), go.Figure()
    for name, fill in zip(names, (colour, colours.GREY), strict=False):
        own = np.array([found.leanings[at].group == name for at in order])
        figure.add_bar(
            x=leanings[order][own], y=np.flatnonzero(own), orientation="h", name=name, marker_color=fill, width=0.8
        )
    figure.update_layout(
        height=100 + 16 * len(words),
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        barmode="overlay",
        hovermode=False,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        xaxis={"title": f"{names[3]}  ⟷  {names[2]}"},
        yaxis={
            "tickvals": list(range(len(words))),
            "ticktext": [plotly_literal(words[at]) for at in order],
            "tickfont": {"size": 13},
            "showgrid": False,
            "zeroline": False,
        },
    )
    figures.show(
        figure, f"How far each target word leans (WEAT effect size {found.effect_size:.2f})", f"weat_{colour}", [model]
    )
