"""Does a WEAT differ between the two groups?"""

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import ModelInfo, WeatBetween
from w2v_core.formatting import chance
from w2v_core.ui import figures, sheet, tables
from w2v_core.ui.analogies.bias import edited_lists
from w2v_core.ui.groups.choice import Chosen, against, other_differences, titles
from w2v_core.ui.text import errors_shown, literal, note, plotly_literal

_HOW = (
    "A word's vector in a group is read off its surroundings there. Both effect sizes are on the scale of the two "
    "groups together, so one may pass 2. The interval and the p-value allow for the luck of which documents you have, "
    "and hold for these lists only."
)


def show(model: ModelInfo, chosen: Chosen, bar: DeltaGenerator) -> None:
    results, editor = st.columns([5, 2], gap="large")
    with editor:
        lists = edited_lists()
    with results, errors_shown():
        canvas = st.container()
        with st.spinner("Reading the words' uses", show_time=True):
            (found,) = api.weat(model, **lists, **chosen, on_note=note)
        assert isinstance(found, WeatBetween)
        sheet.about(f"Bias (WEAT): {against(found.groups)}", model)
        with canvas:
            sheet.say(f"**{literal(found.verdict)}**", how=_HOW)
            other_differences(found)
            *cells, last = st.columns([2, 2, 3])
            for cell, group, size in zip(cells, found.groups, found.effect_sizes, strict=True):
                with cell:
                    sheet.metric(f"Effect size in {literal(group.name)}", f"{size:.2f}")
            with last:
                sheet.metric(
                    f"Second less first, {literal(chance('p', found.p_value))}",
                    f"{found.difference:.2f} ± {found.high - found.difference:.2f}",
                    "With its 95% interval.",
                )
            figures.show(_figure(found), "How far each target word leans in each group", "weat_between")
        with bar:
            tables.csv_button("weat", lambda: _rows(found))


def _figure(found: WeatBetween) -> go.Figure:
    figure, words = go.Figure(), found.leanings[0]
    for (name, _, colour), leanings, symbol in zip(
        titles(found.groups), found.leanings, ("circle", "diamond"), strict=True
    ):
        marker = {"size": 12, "color": colour, "symbol": symbol}
        figure.add_scatter(
            x=[one.leaning for one in leanings], y0=0, mode="markers", name=plotly_literal(name), marker=marker
        )
    figure.add_hline(sum(one.group == words[0].group for one in words) - 0.5, line_width=1, line_color="#8c8c8c")
    return figure.update_layout(
        height=90 + 17 * len(words),
        margin={"l": 0, "r": 0, "t": 30, "b": 0},
        hovermode=False,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        xaxis={"title": f"{found.names[3]}  ⟷  {found.names[2]}"},
        yaxis={
            "tickvals": list(range(len(words))),
            "ticktext": [plotly_literal(one.word) for one in words],
            "tickfont": {"size": 14},
            "range": [len(words) - 0.5, -0.5],
            "zeroline": False,
        },
    )


def _rows(found: WeatBetween) -> list[dict[str, object]]:
    test = {key: found[key] for key in ("difference", "low", "high", "p_value")}
    return [
        {"group": group.name, "list": one.group, "word": one.word, "leaning": one.leaning, "effect_size": size, **test}
        for group, leanings, size in zip(found.groups, found.leanings, found.effect_sizes, strict=True)
        for one in leanings
    ]
