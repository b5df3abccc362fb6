"""A sweep or a search: its curves as they train, and then what it found."""

import streamlit as st

from w2v_core import api
from w2v_core.api import DECLARED, ModelInfo, Status, Sweep, SweepRow
from w2v_core.formatting import duration
from w2v_core.ui import keys, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.models.dialogs import confirm_delete, rename
from w2v_core.ui.settings_form import value_label
from w2v_core.ui.text import literal
from w2v_core.ui.train import sweep_cards, sweep_charts
from w2v_core.ui.train.starting import start
from w2v_core.ui.work import live, pace_after, resume_button, stop_button

_LATEST = 4  # of a search's runs


def show(listed: ModelInfo) -> None:
    keys.about(listed.id)
    if listed.active:
        live(lambda: _draw(listed), pace_after(0))
    else:
        sheet.about(f"Tuning: {listed.name}", listed)
        _draw(listed)


def _draw(listed: ModelInfo) -> None:
    sweep, key = api.load_sweep(listed), f"shown_score_{listed.id[:6]}"
    if sweep.info.active != listed.active:
        st.rerun()  # a fragment's timer can only be ended by declaring it again
    if sweep.grid and (wanted := state.remembered(key)) != sweep.measure and wanted in sweep.measures:
        sweep = api.load_sweep(listed, score=wanted)
    _status(sweep)
    if (asked := st.session_state.pop("keep_row", "")).isdecimal() and int(asked) < len(sweep):
        start(lambda: api.start_keeping(sweep[int(asked)]))
        st.rerun()
    curves, result = (st.container(), st.container())[:: 1 if listed.active else -1]
    with result:
        _result(sweep, key)
    with curves:
        latest = sweep[-_LATEST:] if listed.active else [row for row in sweep if row is sweep[0] or row is sweep.best]
        sweep_cards.show(sweep, sweep if sweep.grid else latest, lambda at: st.session_state.update(keep_row=at))
        scale = "on one scale" if sweep.losses_compare else "each on its own scale, since they measure different things"
        seeds = " ± is the standard deviation between seeds. A marked word is in the top ten of all its card's seeds, "
        seeds += "and of no other card's."
        sheet.caption(f"The curves are losses, {scale}.{seeds if any(row.spread for row in sweep) else ''}")


def _status(sweep: Sweep) -> None:
    info, of = sweep.info, f" of {sweep.planned}" * bool(sweep.grid)
    if info.status is Status.READY:
        text = f"Finished: {sweep.done} runs, in {duration(sweep.train_seconds)} of training."
    elif info.active:
        text = sweep.note or f"Training run {min(sweep.done + 1, sweep.planned)}{of}."
    else:
        text = f"Stopped after {sweep.done}{of} runs."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(sweep.share, f"**{literal(text)}**")
        if info.active:
            stop_button([info], help="It can be resumed.")
            return
        resume_button(info)
        if button("Rename", icon=":material/edit:"):
            rename(info)
        if button("Delete", icon=":material/delete:"):
            confirm_delete([info])
    if info.problem:
        st.warning(literal(info.problem), icon=":material/warning:")


def _result(sweep: Sweep, key: str) -> None:
    words, chart = st.columns([2, 3], gap="large")
    with words:
        sheet.say(literal(" ".join(sweep.verdict)), st.container(key=keys.box("verdict")))
        if sweep.verdict and not sweep.grid and sweep.best and sweep.best.varied:
            _winner(sweep, sweep.best)
        about = sweep.about or "There is no score. Your own pairs, analogies or column would give one."
        halves = (
            f" The chart is of the half that it chooses by. The default is the {sweep.default['preset'].capitalize()} "
        )
        halves += "preset, with your changes."
        sheet.caption(literal(f"{about}{'' if sweep.grid else halves} The text is {sweep.text}."))
        if not sweep.info.active:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                if sweep.grid and len(sweep.measures) > 1:
                    state.select(
                        "Score shown", key, {one.value: one.label for one in sweep.measures}, str(sweep.measure)
                    )
                tables.csv_button("sweep", lambda: _flat(sweep))
    if sweep.measure:
        with chart:
            sweep_charts.show(sweep, sweep.measure)


def _winner(sweep: Sweep, best: SweepRow) -> None:
    rows = [
        [
            tables.text(text)
            for text in (DECLARED[name].spec.label, value_label(sweep.default[name]), value_label(value))
        ]
        for name, value in best.varied.items()
    ]
    sheet.html(tables.table(rows, ["10em", "", ""], ["", "Default", "Winner"]))


def _flat(sweep: Sweep) -> list[dict[str, object]]:
    """A line for each run."""
    varied = list(dict.fromkeys(name for row in sweep for name in row.varied))
    return [
        {name: row.settings[name] for name in varied}
        | {"seed": run["seed"], "train_seconds": run["train_seconds"]}
        | {one.value: run["scores"].get(one) for one in sweep.measures}
        | ({} if sweep.grid else {"held_back": row.held_back})
        for row in sweep
        for run in row.runs
    ]
