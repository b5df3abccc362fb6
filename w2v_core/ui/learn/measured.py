"""Lesson 6's two experiments: more text, and transfer learning."""

from typing import Any

import streamlit as st

from w2v_core.api import ModelInfo, lessons
from w2v_core.api.lessons import FOLDS, Material
from w2v_core.ui import charts, colours, sheet, state
from w2v_core.ui.actions import button
from w2v_core.ui.learn.common import finished, model_of, say
from w2v_core.ui.text import literal


def more_text(at_hand: Material, pretrained: list[ModelInfo]) -> None:
    say("How much text is enough? Small runs get **more and more of it**, and equal training time.")
    if not _asked(f"growing {at_hand.key}", "Train them"):
        return
    if not (runs := finished(at_hand, at_hand.growing())):
        return
    others = [*filter(None, [at_hand.own]), *pretrained]
    sheet.about("More text", *(others if at_hand.own else [runs[-1], *others]))
    with st.spinner("Scoring"):
        scores = lessons.whole_wordsims([*runs, *others])
    sizes = [run.run.text.tokens for run in runs]
    lines = [_line("The small runs", colours.GREY, sizes, scores)]
    for model, score in zip(others, scores[len(runs) :], strict=True):
        if model.trained:  # with its own settings, so it stands apart from the line
            lines.append(_line(model.name, colours.BLUE, [at_hand.tokens], [score]) | {"symbolSize": 16})
        else:
            level = _line(model.name, colours.ORANGE, [sizes[0], at_hand.tokens], [score] * 2)
            lines.append(level | {"symbol": "none", "lineStyle": {"type": "dashed", "width": 3}})
    _chart(lines, "Tokens of text", "WordSim score")
    ends = [f"**{scores[at]:.2f}** with {sizes[at]:,} tokens" for at in (0, len(runs) - 1)]
    say(f"The score goes from {ends[0]} to {ends[1]}.", "found")
    sheet.caption(
        "WordSim-353 compares cosines with people's ratings. A pair with an unknown word gets a middling guess."
    )


def transfer(at_hand: Material, pretrained: list[ModelInfo]) -> None:
    say(
        "Word vectors are learned without labels. Do they help when **labels are scarce**? A classifier is given each "
        "document's mean word vector. The baseline, TF-IDF, gets its word counts, weighted towards the rare."
    )
    if not (own := model_of(at_hand)):
        return
    controls, canvas = st.columns([1, 3], gap="medium")
    with controls:
        column = state.select("Predict", "label", {name: name for name in at_hand.label_columns()})
        if not _asked(f"transfer {at_hand.key}", "Measure it"):
            return
    models = [own, *pretrained]
    sheet.about(f"Predicting {column}", *models)
    with canvas:
        bar = st.empty()
        curves = at_hand.learning_curves(column, models, lambda share: bar.progress(share, "Fitting classifiers"))
        bar.empty()
        fills = [*colours.SIDES[: len(models)], colours.GREY]
        lines = [
            _line(name, fill, curves.labelled, folds.mean(1).tolist())
            for (name, folds), fill in zip(curves.accuracy, fills, strict=True)
        ]
        _chart(lines, "Labelled documents", "Accuracy")
    spread = max(folds.std(1, ddof=1).mean() for _, folds in curves.accuracy)
    with canvas:
        say("  \n".join(_standing(curves, at) for at in (0, -1)), "found")
    with controls:
        classes = literal(", ".join(curves.classes))
        sheet.say(f"The classes are {classes}, in equal numbers. Guessing gets **{1 / len(curves.classes):.2f}**.")
        sheet.caption(
            f"Logistic regression; means of {FOLDS} folds, which differ by about {spread:.2f}. Vectors trained here "
            "have read all the documents, but none of the labels."
        )


def _standing(curves: lessons.Curves, at: int) -> str:
    scores = ", ".join(f"{literal(name)} **{folds[at].mean():.2f}**" for name, folds in curves.accuracy)
    return f"With {curves.labelled[at]:,} labelled documents: {scores}."


def _asked(key: str, label: str) -> bool:
    asked = st.session_state.setdefault("lesson_asked", set())
    if key not in asked:
        button(label, type="primary", icon=":material/play_arrow:", on_click=asked.add, args=[key])
    return key in asked


def _line(name: str, colour: str, xs: list[int], ys: list[float]) -> dict[str, Any]:
    points = [[x, round(y, 3)] for x, y in zip(xs, ys, strict=False)]
    return {"name": name, "type": "line", "data": points, "color": colour, "symbolSize": 10, "lineStyle": {"width": 4}}


def _chart(lines: list[dict[str, Any]], across: str, up: str) -> None:
    start = int((first := str(lines[0]["data"][0][0]))[0].ljust(len(first), "0"))  # rounded down
    large = {"nameLocation": "middle", "nameTextStyle": {"fontSize": 16}, "axisLabel": {"fontSize": 15, "margin": 12}}
    charts.show(
        {
            "legend": {"top": 0, "textStyle": {"fontSize": 16}},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 30, "top": 36, "bottom": 0},
            "xAxis": {"type": "log", "name": across, "nameGap": 34, "min": start, "max": "dataMax", **large},
            "yAxis": {"type": "value", "name": up, "scale": True, "splitNumber": 4, **large},
            "series": lines,
        },
        f"{up} against {across.lower()}",
        "measured",
        330,
    )
