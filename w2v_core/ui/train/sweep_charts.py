"""A sweep's scores: against one setting, as a heat map of two, or run by run for a search."""

import math
from itertools import accumulate
from typing import Any

from w2v_core.api import DECLARED, Measure, Sweep
from w2v_core.ui import charts, colours
from w2v_core.ui.settings_form import value_label

_STEP = 0.02
_PALE, _STRONG = "#eef5fb", "#4aa3df"  # black figures read on both


def show(sweep: Sweep, measure: Measure) -> None:
    draw = (_run_by_run, _against_one, _heat_map)[len(sweep.grid)]
    frame = {
        "grid": {"left": 0, "right": 12, "top": 24, "bottom": 0},
        "textStyle": {"fontSize": 14},
    }
    against = " and ".join(DECLARED[name].spec.label.lower() for name in sweep.grid) or "run"
    charts.show(frame | draw(sweep, measure), f"{measure.label} by {against}", "sweep_chart", 250)


def _against_one(sweep: Sweep, measure: Measure) -> dict[str, Any]:
    ((name, values),) = sweep.grid.items()
    means = [round(row.scores[measure], 3) if measure in row.scores else None for row in sweep]
    seeds = [[at, round(score, 4)] for at, row in enumerate(sweep) for score in row.seed_scores(measure)]
    ordered = DECLARED[name].kind in (int, float) and name != "seed"
    return {
        "legend": {"top": 0, "right": 0},
        "xAxis": _setting_axis(name, values),
        "yAxis": _score_axis(sweep, measure),
        "series": [
            {
                "name": "Mean",
                "type": "line",
                "data": means,
                "symbol": "circle",
                "symbolSize": 12,
                "itemStyle": {"color": colours.BLUE},
                "lineStyle": {"width": 3 if ordered else 0},
            },
            {
                "name": "Each seed",
                "type": "scatter",
                "data": seeds,
                "symbolSize": 7,
                "itemStyle": {"color": colours.ORANGE},
                "z": 4,
            },
        ],
    }


def _heat_map(sweep: Sweep, measure: Measure) -> dict[str, Any]:
    (down, rows), (across, columns) = sweep.grid.items()
    cells = [
        {
            "value": [at % len(columns), at // len(columns), row.scores[measure]],
            "name": f"{row.scores[measure]:.3f}"
            + (f"\n±{row.spread[measure]:.3f}" if measure in row.spread and len(rows) < 6 else ""),
            "label": {"fontWeight": "bold" if row is sweep.best else "normal"},
        }
        for at, row in enumerate(sweep)
        if measure in row.scores
    ]
    scores = [row.scores[measure] for row in sweep if measure in row.scores] or [0]
    # The colours span at least twice the noise, so that chance alone paints no strong pattern.
    spare = max(0, 2 * (sweep.noise or 0) - (max(scores) - min(scores))) / 2
    shades = {
        "min": min(scores) - spare,
        "max": max(scores) + spare,
        "inRange": {"color": [_PALE, _STRONG][:: measure.sign]},
    }
    return {
        "tooltip": {"show": False},
        "xAxis": _setting_axis(across, columns),
        "yAxis": _setting_axis(down, rows) | {"inverse": True},
        "visualMap": {"show": False, **shades},
        "series": [
            {
                "type": "heatmap",
                "data": cells,
                "label": {"show": True, "formatter": "{b}", "color": "#111", "fontSize": 14, "lineHeight": 17},
            }
        ],
    }


def _run_by_run(sweep: Sweep, measure: Measure) -> dict[str, Any]:
    points = [[at, round(row.scores[measure], 3)] for at, row in enumerate(sweep, 1) if measure in row.scores]
    best = list(accumulate(points, lambda before, point: [point[0], max(before[1], point[1])]))
    return {
        "legend": {"top": 0, "right": 0},
        "xAxis": {"type": "value", "name": "Run", "nameLocation": "middle", "nameGap": 24, "min": 1, "minInterval": 1},
        "yAxis": _score_axis(sweep, measure) | {"name": "On the items to choose by"},
        "series": [
            {
                "name": "Best so far",
                "type": "line",
                "step": "end",
                "data": best,
                "showSymbol": False,
                "itemStyle": {"color": colours.BLUE},
            },
            {"name": "Tried", "type": "scatter", "data": points[1:], "itemStyle": {"color": colours.GREY}},
            {
                "name": "Default",
                "type": "scatter",
                "data": points[:1],
                "symbolSize": 14,
                "itemStyle": {"color": colours.ORANGE},
            },
        ],
    }


def _setting_axis(name: str, values: list[Any]) -> dict[str, Any]:
    labels = list(map(value_label, values))
    return {
        "type": "category",
        "data": labels,
        "name": DECLARED[name].spec.label,
        "nameLocation": "middle",
        "nameGap": 26,
    }


def _score_axis(sweep: Sweep, measure: Measure) -> dict[str, Any]:
    """Never so close up that a trifle fills the chart."""
    scores = [score for row in sweep for score in row.seed_scores(measure)] or [0]
    low, high = math.floor(min(scores) / _STEP - 0.25) * _STEP, math.ceil(max(scores) / _STEP + 0.25) * _STEP
    ends = {"min": round(low, 2), "max": round(high, 2)} if high - low < 5 * _STEP else {"scale": True}
    return {"type": "value", "name": measure.label, "nameLocation": "middle", "splitNumber": 4, **ends}
