"""Lesson 6's two experiments: more text, and transfer learning."""

from typing import Any

import streamlit as st

from w2v_core.analysis.evaluation import whole_wordsim
from w2v_core.errors import UserError
from w2v_core.lessons.experiments import growing
from w2v_core.lessons.transfer import FOLDS, Curves, label_columns, learning_curves
from w2v_core.ui import colours, state
from w2v_core.ui.learn.common import Material, finished, say
from w2v_core.ui.model_picker import opened
from w2v_core.ui.text import literal
from w2v_core.workspace.entry import Entry


def more_text(at_hand: Material, pretrained: list[Entry]) -> None:
    say("How much text is enough? Small runs get **more and more of it**, and equal training time.")
    if len(trials := growing(at_hand.corpus)) < 2:
        raise UserError("This text is too small to take shares of it. Choose a model with 40,000 tokens or more.")
    if not _asked(f"growing {at_hand.corpus.key}", "Train them"):
        return
    if not (runs := finished(at_hand.workspace, at_hand.corpus, trials)):
        return
    others = [*filter(None, [at_hand.own]), *pretrained]
    scores = _wordsim([entry.version for entry in [*runs, *others]], [*runs, *others])
    sizes = [run.record["corpus"]["tokens"] for run in runs]
    lines = [_line("The small runs", colours.GREY, sizes, scores)]
    for entry, score in zip(others, scores[len(runs) :], strict=True):
        if entry.is_run:  # with its own settings, so it stands apart from the line
            lines.append(_line(entry.name, colours.BLUE, [at_hand.corpus.tokens], [score]) | {"symbolSize": 16})
        else:
            level = _line(entry.name, colours.ORANGE, [sizes[0], at_hand.corpus.tokens], [score] * 2)
            lines.append(level | {"symbol": "none", "lineStyle": {"type": "dashed", "width": 3}})
    _chart(lines, "Tokens of text", "WordSim score")
    st.caption("WordSim-353 compares cosines with people's ratings. A pair with an unknown word gets a middling guess.")


def transfer(at_hand: Material, pretrained: list[Entry]) -> None:
    say(
        "Word vectors are learned without labels. Do they help when **labels are scarce**? A classifier is given each "
        "document's mean word vector. The baseline, TF-IDF, gets its word counts, weighted towards the rare."
    )
    if not (columns := _label_columns(at_hand.corpus.key, at_hand)):
        raise UserError("This text has no column to predict. One needs two values with 20 documents each.")
    if not (own := at_hand.entry()):
        return
    controls, canvas = st.columns([1, 3], gap="medium")
    with controls:
        column = state.select("Predict", "label", {name: name for name in columns})
        if not _asked(f"transfer {at_hand.corpus.key}", "Measure it"):
            return
    entries = [own, *pretrained]
    with canvas:
        if not (made := _curves([entry.version for entry in entries], column)):
            bar = st.progress(0.0, "Fitting classifiers")
            vectors = list(map(opened, entries))
            made.append(
                learning_curves(
                    at_hand.table,
                    at_hand.corpus,
                    column,
                    vectors,
                    lambda share: bar.progress(share, "Fitting classifiers"),
                )
            )
            bar.empty()
        curves, fills = made[0], [*colours.SIDES[: len(entries)], colours.GREY]
        lines = [
            _line(name, fill, curves.labelled, folds.mean(1).tolist())
            for (name, folds), fill in zip(curves.accuracy, fills, strict=True)
        ]
        _chart(lines, "Labelled documents", "Accuracy")
    spread = max(folds.std(1, ddof=1).mean() for _, folds in curves.accuracy)
    controls.markdown(
        f"{literal(', '.join(curves.classes))}, in equal numbers. Guessing gets **{1 / len(curves.classes):.2f}**."
    )
    controls.caption(
        f"Logistic regression; means of {FOLDS} folds, which differ by about {spread:.2f}. Vectors trained here have "
        "read all the documents, but none of the labels."
    )


def _asked(key: str, label: str) -> bool:
    asked = st.session_state.setdefault("lesson_asked", set())
    if key not in asked:
        st.button(label, type="primary", icon=":material/play_arrow:", on_click=asked.add, args=[key])
    return key in asked


def _line(name: str, colour: str, xs: list[int], ys: list[float]) -> dict[str, Any]:
    points = [[x, round(y, 3)] for x, y in zip(xs, ys, strict=False)]
    return {"name": name, "type": "line", "data": points, "color": colour, "symbolSize": 10, "lineStyle": {"width": 4}}


def _chart(lines: list[dict[str, Any]], across: str, up: str) -> None:
    large = {"nameLocation": "middle", "nameTextStyle": {"fontSize": 16}, "axisLabel": {"fontSize": 15, "margin": 12}}
    st.echarts_chart(
        {
            "animation": False,
            "legend": {"top": 0, "textStyle": {"fontSize": 16}},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 30, "top": 36, "bottom": 0},
            "xAxis": {"type": "log", "name": across, "nameGap": 34, "min": "dataMin", "max": "dataMax", **large},
            "yAxis": {"type": "value", "name": up, "scale": True, "splitNumber": 4, **large},
            "series": lines,
        },
        height=330,
        alt=f"{up} against {across.lower()}",
    )


@st.cache_data(max_entries=8, show_spinner="Scoring")
def _wordsim(key: object, _entries: list[Entry]) -> list[float]:
    if not any(scores := [whole_wordsim(opened(entry)) for entry in _entries]):
        raise UserError("The test is in English, and these models know too few of its words.")
    return scores


@st.cache_data(max_entries=8, show_spinner="Looking for labels")
def _label_columns(corpus: str, _at_hand: Material) -> list[str]:
    return label_columns(_at_hand.table, _at_hand.corpus)


@st.cache_resource(max_entries=8, show_spinner=False)
def _curves(key: object, column: str) -> list[Curves]:
    """Filled by the caller, which can then show its progress."""
    return []
