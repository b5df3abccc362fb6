"""The table of runs, and what can be done with those that are ticked."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from w2v_core import api
from w2v_core.api import DECLARED, Measure, ModelInfo, RunRow, Status, Workspace
from w2v_core.ui import colours, keys, run_charts, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.models.dialogs import confirm_delete, rename
from w2v_core.ui.settings_form import value_label
from w2v_core.ui.text import literal
from w2v_core.ui.train import overlay
from w2v_core.ui.train.starting import open_next
from w2v_core.ui.work import live

_SCORES = [Measure.MEAN, *map(Measure, api.TESTS)]
_MOST_COMPARED = 5
_ROW_PIXELS, _MOST_ROWS = 35, 12


def show(workspace: Workspace) -> None:
    with st.spinner("Taking the tests", show_time=True):
        rows = api.list_runs(workspace=workspace)
    if not rows:
        st.info("There is no model yet. A sweep keeps only those that you ask for.", icon=":material/info:")
        return
    sheet.say("  \n".join(map(literal, rows.verdicts[:3])), st.container(key=keys.box("verdict")))
    sheet.keep_markup(_plain_table(rows))
    ticks = st.dataframe(
        _styled(rows),
        hide_index=True,
        height=_ROW_PIXELS * (min(len(rows), _MOST_ROWS) + 1) + 3,
        key=f"run_table_{hash(tuple(row.model.id for row in rows))}",  # a tick must never pass to another run
        on_select="rerun",
        placeholder="–",
        column_config={"Run": st.column_config.TextColumn(pinned=True), "Text": st.column_config.TextColumn(width=150)},
        alt="The runs, with their scores and settings",
    )
    ticked = [rows[at].model for at in ticks.selection.rows]
    sheet.about("The table of runs", *ticked)
    _actions(ticked, rows)
    if drawn := [one for one in ticked if one.usable][: 1 + len(colours.EARLIER_RUNS)]:
        first, *others = map(api.progress, drawn)
        loss, scores = st.columns([3, 2], gap="medium")
        with loss:
            run_charts.loss_chart(first, others)
        with scores:
            run_charts.score_chart(first, others)
        overlay.legend(drawn)
        if len(drawn) < sum(one.usable for one in ticked):
            st.caption(f"Only the first {len(drawn)} of the ticked runs are drawn.")
    st.caption(
        f"Tick runs to overlay their curves, and click a heading to sort. **Word tests** is {Measure.MEAN.about}. "
        "Runs on one text are asked the items that they all know, so compare scores only within a text. "
        "**±** is a 95% interval. "
        "**Standing** goes by the noise of each gap to the best, item by item."
    )
    if active := [row.model for row in rows if row.model.active]:
        live(lambda: all(api.find_model(one).active for one in active) or st.rerun(), 1)


def _actions(ticked: Sequence[ModelInfo], rows: Sequence[RunRow]) -> None:
    usable, idle = [one for one in ticked if one.usable], bool(ticked) and not any(one.active for one in ticked)
    with st.container(horizontal=True):
        if button("Open", icon=":material/show_chart:", disabled=len(ticked) != 1):
            open_next(ticked[0].name)
            st.rerun()
        enough = 2 <= len(usable) <= _MOST_COMPARED
        if button("Compare", icon=":material/compare_arrows:", disabled=not enough, help="Of two to five runs."):
            first, second, *more = (one.name for one in usable)
            state.go_to("compare", model=first, other=second, more=more, view="scores")
        if button("Rename", icon=":material/edit:", disabled=not idle or len(ticked) != 1):
            rename(ticked[0])
        if button("Delete", icon=":material/delete:", disabled=not idle):
            confirm_delete(ticked)
        tables.csv_button("runs", lambda: map(_flat, rows))


def _plain_table(rows: Sequence[RunRow]) -> str:
    """For a report."""
    cells = [
        [
            tables.text(row.name),
            tables.number(row.scores.get(Measure.MEAN), ".3f"),
            tables.number(row.margins.get(Measure.MEAN), ".3f", faint=True),
            tables.text(row.standing or ""),
            tables.text(row.text),
            tables.text(
                ", ".join(f"{DECLARED[name].spec.label.lower()} {value_label(x)}" for name, x in row.settings.items())
            ),
        ]
        for row in rows
    ]
    return tables.table(cells, [""] * 6, ["Run", Measure.MEAN.label, "±", "Standing", "Text", "Settings"], stacks=True)


def _styled(rows: Sequence[RunRow]) -> Any:
    """A cell shows a score with its interval, and sorts by the score."""
    scores = [one for one in _SCORES if any(one in row.scores for row in rows)]
    frame = pd.DataFrame([_cells(row, scores) for row in rows])
    if frame["Text"].nunique() == 1:
        del frame["Text"]
    style = frame.style.format(
        {DECLARED[name].spec.label: value_label for name in rows[0].settings}
        | {"Time": "{:.1f} s".format, "Size": "{:,.0f} MB".format},
        na_rep="–",
    )
    for at, row in enumerate(rows):
        for one in filter(row.scores.__contains__, scores):
            margin = f" ±{row.margins[one]:.3f}" if one in row.margins else ""
            style = style.format(f"{{:.3f}}{margin}", subset=(at, one.label))
    return style


def _cells(row: RunRow, scores: Sequence[Measure]) -> dict[str, Any]:
    standing = ", ".join(filter(None, [row.standing, "" if row.status is Status.READY else row.status]))
    settings = {
        DECLARED[name].spec.label: value_label(value) if isinstance(value, bool | str) else value
        for name, value in row.settings.items()
    }
    first, rest = ({one.label: row.scores.get(one) for one in some} for some in (scores[:1], scores[1:]))
    sizes = {"Time": row.train_seconds, "Size": row.bytes / 1e6}
    return {"Run": row.name, **first, "Standing": standing, "Text": row.text, **sizes, **settings, **rest}


def _flat(row: RunRow) -> dict[str, object]:
    cells = {name: value for name, value in row.items() if not isinstance(value, dict)}
    scores = {
        f"{one}{end}": own.get(one) for one in _SCORES for end, own in (("", row.scores), ("_margin", row.margins))
    }
    return cells | row.settings | scores
