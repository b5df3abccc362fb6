"""A run's curves, over those of earlier runs."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import streamlit as st

from w2v_core.api import TESTS, RunProgress
from w2v_core.ui import charts, colours

_HEIGHT = 290
_PLUNGE = 0.04  # of a run
_SYMBOLS = {"wordsim353": ("circle", "solid"), "simlex999": ("rect", "dotted"), "analogies": ("triangle", "dashed")}
_LONG_SECONDS = 900


def loss_chart(run: RunProgress, earlier: list[RunProgress]) -> None:
    def points(one: RunProgress, field: str) -> list[list[float | None]]:
        """With a gap after each stage."""
        found: list[list[float | None]] = []
        for _, reports in groupby(one.curve, lambda report: report.stage):
            found += [[found[-1][0], None]] if found else []
            found += [[round(p.epoch, 6), round(y, 4)] for p in reports if (y := getattr(p, field)) is not None]
        return found

    lines = [
        _line("Training", colours.BLUE, points(run, "loss")) | _bands(run),
        _line("Held-out", colours.ORANGE, points(run, "held_out_loss"), dash="dashed"),
        *(
            _line(one.model.name, colour, points(one, "loss"), faint=True)
            for one, colour in zip(earlier, colours.EARLIER_RUNS, strict=False)
        ),
    ]
    last = run.curve[-1] if run.curve else None
    # The start of a run of hours would be a dot on an axis of all its epochs.
    close_up = last is not None and last.share < 0.1 and (last.seconds_left or 0) > _LONG_SECONDS and not earlier
    top = settled_top([[(x, y) for x, y in line["data"] if y is not None] for line in lines])
    _chart("loss_chart", "Loss", lines, None if close_up else _epochs(run, earlier), ["Training", "Held-out"], top=top)


def score_chart(run: RunProgress, earlier: list[RunProgress], height: int = _HEIGHT) -> None:
    def lines(one: RunProgress, colour: str) -> list[dict[str, Any]]:
        return [
            _line(
                label if one is run else f"{label}, {one.model.name}",
                colour,
                [[p.epoch, round(p.scores[test][0], 3)] for p in one.scored if test in p.scores],
                dash=_SYMBOLS[test][1],
                faint=one is not run,
            )
            | {"showSymbol": True, "symbol": _SYMBOLS[test][0], "symbolSize": 8}
            for test, label in TESTS.items()
        ]

    if run.model.run.settings.language != "en":
        st.caption(
            "No test scores: the tests are in English, and this text is not. A sweep can take a test of your own."
        )
        return
    if any(report.ends_epoch for report in run.curve) and not run.model.active and not run.scored:
        st.caption("No test scores: the vocabulary has too few of the English tests' words.")
        return
    series = [
        line
        for pair in zip([run, *earlier], [colours.BLUE, *colours.EARLIER_RUNS], strict=False)
        for line in lines(*pair)
    ]
    _chart("score_chart", "Quick test score", series, _epochs(run, earlier), list(TESTS.values()), ("Epoch", height))


def side_by_side(runs: Sequence[RunProgress], fills: Sequence[str]) -> None:
    """Runs of any lengths, each from its start to its end."""
    lines = [
        _line(
            run.model.name + suffix,
            fill,
            [[round(100 * p.share, 2), round(y, 3)] for p in run.curve if (y := getattr(p, field))],
            dash="dashed" if suffix else "solid",
        )
        for run, fill in zip(runs, fills, strict=True)
        for field, suffix in (("loss", ""), ("held_out_loss", ", held-out"))
    ]
    _chart("side_by_side", "Loss", lines, 100, [run.model.name for run in runs], ("Per cent of the run", 250))


def empty_chart() -> None:
    """It also has the browser load the code for charts, before a run is waiting for that."""
    _chart("loss_chart", "Loss", [_line("Training", colours.BLUE, [])], 5, [], ("Epoch", 160))


def settled_top(curves: Sequence[Sequence[tuple[float, float]]]) -> float | None:
    """A top for the loss axis that leaves out the first plunge, which would flatten the rest. Points are (x, loss)."""
    later = [y for curve in curves for x, y in curve if x >= _PLUNGE * curve[-1][0]]
    if len(later) < 4 or max(later) == min(later):
        return None
    top = max(later) + 0.15 * (max(later) - min(later))
    if top >= max(y for curve in curves for _, y in curve):
        return None
    step: float = 10 ** math.floor(math.log10((top - min(later)) / 1.5)) / 2
    return round(math.ceil(top / step) * step, 6)


def _bands(run: RunProgress) -> dict[str, Any]:
    """The name of each word2vec run, over its part of the chart."""
    runs = [stage for stage in run.stages if stage.settings]
    areas = [
        [{"name": stage.name, "xAxis": stage.start, "itemStyle": {"opacity": 0.12 * at}}, {"xAxis": stage.end}]
        for at, stage in enumerate(runs)
    ]
    label = {"position": "insideTop", "color": colours.GREY, "opacity": 1}
    area = {
        "silent": True,
        "data": areas if len(runs) > 1 else [],
        "label": label,
        "itemStyle": {"color": colours.GREY},
    }
    return {"markArea": area}


def _epochs(run: RunProgress, earlier: list[RunProgress]) -> int:
    """A much longer run is cut off rather than squeezing this one into a corner."""
    return min(3 * run.stages[-1].end, max(one.stages[-1].end for one in [run, *earlier]))


def _line(
    name: str, colour: str, points: Sequence[Sequence[float | None]], *, dash: str = "solid", faint: bool = False
) -> dict[str, Any]:
    return {
        "name": name,
        "type": "line",
        "data": points,
        "z": 2 if faint else 3,
        "showSymbol": len(points) < 3,
        "itemStyle": {"color": colour},
        "lineStyle": {"width": 2 if faint else 3, "type": dash},
    }


def _chart(
    key: str,
    quantity: str,
    lines: list[dict[str, Any]],
    epochs: int | None,
    legend: list[str],
    frame: tuple[str, int] = ("Epoch", _HEIGHT),
    top: float | None = None,
) -> None:
    """`frame` is the horizontal axis's name, and the height. Above `top` it is cut off, and says so."""
    drawn = [line for line in lines if line["data"]]
    highest = max((y for line in drawn for _, y in line["data"] if y is not None), default=0)
    cut = {"text": f"Off the scale: up to {highest:.2f}" if top else "", "left": 48, "top": 2, "padding": 2}
    charts.show(
        {
            "title": cut | {"textStyle": {"fontSize": 12, "fontWeight": "normal", "color": colours.GREY}},
            "legend": {"top": 0, "right": 0, "data": legend, "show": bool(legend)},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 8, "top": 28, "bottom": 0},
            "xAxis": {
                "type": "value",
                "name": frame[0],
                "nameLocation": "middle",
                "nameGap": 22,
                "min": 0,
                "max": epochs,
            },
            "yAxis": {
                "type": "value",
                "name": quantity,
                "nameLocation": "middle",
                "scale": True,
                "splitNumber": 4,
                "max": top,
                "axisLabel": {"showMaxLabel": not top},
            },
            "series": drawn or lines[:1],
        },
        f"{quantity} against {frame[0].lower()}",
        key,
        frame[1],
    )
