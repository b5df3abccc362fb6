"""A card for each combination of a sweep: its curves, its score and the watched words' neighbours."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import cycle

from w2v_core.api import DECLARED, Sweep, SweepRow
from w2v_core.ui import colours, sheet, tables
from w2v_core.ui.run_charts import settled_top
from w2v_core.ui.settings_form import value_label

Curves = Sequence[Sequence[tuple[float, float]]]

_MOST_ACROSS = 6


def title_of(row: SweepRow) -> str:
    said = ", ".join(f"{DECLARED[name].spec.label.lower()} {value_label(value)}" for name, value in row.varied.items())
    return said[:1].upper() + said[1:] or "The default"


def show(sweep: Sweep, rows: Sequence[SweepRow], keep: Callable[[str], object]) -> None:
    """Losses share a scale only where they measure the same thing."""
    curves = [row.curves() for row in rows]
    across = min(_MOST_ACROSS, len([*sweep.grid.values()][-1]) if sweep.grid else len(rows))
    every = [curve for own in curves for curve in own]
    cards = (
        _card(sweep, row, rows, _plot(own, every if sweep.losses_compare else own))
        for row, own in zip(rows, curves, strict=True)
    )
    tall = 6 if len(rows) > across else 9 if not sweep.info.active else 12
    markup = f'<div class="w2v-cards" style="--across: {across}; --tall: {tall}rem">{"".join(cards)}</div>'
    tables.show(markup, "sweep_cards", keep=keep)
    sheet.keep_figure("Loss over each run", lambda: _on_paper(rows, curves, sweep.losses_compare))


def _on_paper(rows: Sequence[SweepRow], curves: Sequence[Curves], comparable: bool) -> dict[str, object]:
    series = [
        {"type": "line", "name": title_of(row), "data": curve, "color": colour, "showSymbol": False}
        for row, own, colour in zip(rows, curves, cycle(colours.CLUSTERS))
        for curve in own
    ]
    top = settled_top([curve for own in curves for curve in own])
    across, up = {"type": "value", "name": "Share of the run"}, {"type": "value", "name": "Loss", "max": top}
    caution = {"text": "" if comparable else "These losses measure different things, so lower need not be better."}
    return {"title": caution, "series": series, "xAxis": across, "yAxis": up}


def _card(sweep: Sweep, row: SweepRow, rows: Sequence[SweepRow], plot: str) -> str:
    measure, active, score = sweep.measure or "", sweep.info.active, "diverged" if row.diverged else ""
    if measure in row.scores:
        spread = f" <small>±{row.spread[measure]:.3f}</small>" if measure in row.spread else ""
        score = f"{row.scores[measure] if sweep.grid or active else row.held_back:.3f}{spread}"
    lit = row is (sweep.training if active else sweep.best if sweep.conclusive else None)
    title = escape(title_of(row))
    if row.varied and not sweep.grid:
        title = f"Run {sweep.index(row) + 1}" if active else "The winner"
    lists = [
        f"<p><b><bdi>{escape(word)}</bdi></b>: "
        + ", ".join(_neighbour(one, row.alone_lists(word, one, rows)) for one in words)
        + ("" if words else "not in the vocabulary")
        + "</p>"
        for word, words in row.neighbours.items()
        if len(row.runs) > row.diverged
    ]
    settings = f"<p><small>{escape(title_of(row))}</small></p>" * bool(active and row.varied and not sweep.grid)
    keepable = not active and len(row.runs) > row.diverged
    keep = tables.control(str(sweep.index(row)), "keep", "Keep as a model", title_of(row)).markup if keepable else ""
    header = f"<header><b>{title}</b><span>{score}</span></header>"
    return f'<div class="{"w2v-lit" * lit}">{header}{plot}{settings}{"".join(lists)}{keep}</div>'


def _neighbour(word: str, only_here: bool) -> str:
    return f"<mark><bdi>{escape(word)}</bdi></mark>" if only_here else f"<bdi>{escape(word)}</bdi>"


def _plot(curves: Curves, scaled_to: Curves) -> str:
    losses = [y for curve in scaled_to for _, y in curve]
    low, high = min(losses, default=0), settled_top(scaled_to) or max(losses, default=0)
    lines = (
        " ".join(f"{100 * x:.1f},{max(-999, 98 * (high - y) / (high - low or 1)):.1f}" for x, y in curve)
        for curve in curves
    )
    scale = f"<span>{high:.3g}</span><span>{low:.3g}</span>" if losses else ""
    return (
        f'<div class="w2v-curves"><small>{scale}</small>'
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="The loss over the run">'
        + "".join(f'<polyline points="{points}"/>' for points in lines)
        + "</svg></div>"
    )
