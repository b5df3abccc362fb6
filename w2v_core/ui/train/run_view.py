"""A run as it goes. This only reads what the worker has written, so nothing here can disturb it."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import ModelInfo, RunProgress, Severity, Status
from w2v_core.formatting import duration
from w2v_core.ui import keys, run_charts, sheet, state
from w2v_core.ui.actions import button
from w2v_core.ui.settings_form import value_label
from w2v_core.ui.text import literal
from w2v_core.ui.train import overlay, watched
from w2v_core.ui.work import live, pace_after, resume_button, stop_button

_STAGES_HELP = (
    "Each run has a loss of its own, and the first one's is given at the end. The scores and the watched words are of "
    "the vectors that stopping now would keep: after the first run, they change as each stage ends."
)


def choose(runs: Sequence[ModelInfo], notices: DeltaGenerator) -> ModelInfo:
    """Among runs and sweeps: at first, the newest."""
    by_name = {one.name: one for one in sorted(runs, key=lambda one: one.created, reverse=True)}
    wanted = state.remembered("run")
    labels = {
        name: f"{name} (a sweep)" if one.is_sweep and "sweep" not in name else name for name, one in by_name.items()
    }
    run = by_name.get(wanted or "") or next(iter(by_name.values()))
    if wanted != run.name:
        state.remember("run", run.name)
    state.in_url("run", run.name)
    key = f"run_box_{run.id}"  # a new box for each run: a slow browser would send an old box's value back as a choice

    def changed() -> None:
        if (name := st.session_state.get(key, run.name)) != run.name:  # Streamlit also calls this for an old box
            state.remember("run", name)

    st.selectbox(
        "Run",
        list(labels),
        list(labels).index(run.name),
        labels.__getitem__,
        key=key,
        on_change=changed,
    )
    if wanted not in (None, run.name):
        said = f'There is no run "{str(wanted)[:100]}" here, so this shows "{run.name}".'
        notices.warning(literal(said), icon=":material/warning:")
    return run


def show(run: ModelInfo, runs: Sequence[ModelInfo]) -> None:
    keys.about(run.id)
    page = st.container()
    earlier = overlay.chosen(run, runs)
    with page:
        if run.active:
            pace = _pace(api.progress(run)) or pace_after(0)
            live(lambda: _draw(run, earlier, pace), pace)
        else:
            sheet.about(f"The training of {run.name}", run, *earlier)
            _draw(run, earlier, None)


def placeholder() -> None:
    st.caption("Press **Start**. The loss, the test scores and a few words' neighbours will appear here.")
    run_charts.empty_chart()


def describe_run(model: ModelInfo) -> str:
    settings = model.run.settings
    return (
        f"{value_label(settings.architecture)}, {settings.dim} dimensions, window {settings.window}, "
        f"{settings.engine} engine on {settings.device.upper()}"
    )


def show_diagnosis(model: ModelInfo, *, brief: bool) -> None:
    for finding in api.diagnose(model):
        text, healthy = f"**{finding.title}.** {finding.advice}", finding.severity is Severity.HEALTHY
        if brief:
            sheet.say(f"{':green[:material/check:]' if healthy else ':orange[:material/warning:]'} {text}")
        else:
            (st.success if healthy else st.warning)(text)
            sheet.keep_text(text)


def _pace(now: RunProgress) -> float | None:
    return pace_after(now.curve[-1].seconds if now.curve else 0) if now.model.active else None


def _draw(listed: ModelInfo, others: list[ModelInfo], pace: float | None) -> None:
    now, earlier = api.progress(listed), list(map(api.progress, others))
    model = now.model
    if _pace(now) != pace:
        st.rerun()  # a fragment's timer can only be changed by declaring it again
    if not model.active and not model.usable:
        st.error(literal(model.problem or ""), title=model.status.capitalize(), icon=":material/error:")
        resume_button(model)
        if len(now.curve) > 1:
            run_charts.loss_chart(now, earlier)
        return
    with st.container(gap="xsmall"):
        _status(now)
        if len(now.stages) > 1:
            _stages(now)
        if model.problem:
            st.warning(literal(model.problem), icon=":material/warning:")
        loss, picture = st.columns([3, 2], gap="medium")
        with loss, st.container(gap="xxsmall"):
            run_charts.loss_chart(now, earlier)
            overlay.legend([model, *others])
        with picture:
            watched.small_map(model)
        lists, scores = st.columns([3, 2], gap="medium")
        with lists, st.container(gap="xxsmall"):
            watched.lists(model)
        with scores, st.container(gap="xxsmall"):
            _scores(now)
            run_charts.score_chart(now, earlier, 210)
        if not model.active:
            show_diagnosis(model, brief=True)
        sheet.caption(literal(f"{model.run.text}. {describe_run(model)}."))


def _status(now: RunProgress) -> None:
    model = now.model
    if now.note or not now.curve:
        text = now.note or "Starting."
    elif model.status is Status.READY:
        text = f"Finished in {duration(now.curve[-1].seconds)}."
    else:
        doing = "Stopping" if now.stopping else "Training" if model.active else "Stopped and saved"
        text = f"{doing} at {now.share:.0%}, {model.run.place_at(now.share)}."
    figures, status = st.columns([3, 2], gap="medium", vertical_alignment="center")
    with figures:
        _figures(now)
    with status, st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(now.share, f"**{literal(text)}**")
        if model.active:
            stop_button([model], help="Keeps what it has learned.")
        else:
            resume_button(model)
            for name in ("map", "compare"):
                if button(name.capitalize()):
                    state.go_to(name, model=model.name)


def _stage_at(now: RunProgress) -> int:
    return min(now.curve[-1].stage + now.curve[-1].ends_stage, len(now.stages) - 1) if now.curve else 0


def _stages(now: RunProgress) -> None:
    current = len(now.stages) if now.model.status is Status.READY else _stage_at(now)
    badges = []
    for at, stage in enumerate(now.stages):
        colour, icon = (
            ("green", "check") if at < current else ("blue", "play_arrow") if at == current else ("gray", "schedule")
        )
        badges.append(
            f":{colour}-badge[:material/{icon}: {stage.name}{', then blend' if at and stage.settings else ''}]"
        )
    st.markdown(" ".join(badges), help=_STAGES_HELP)


def _figures(now: RunProgress) -> None:
    curve = [report for report in now.curve if now.model.active or not report.stage]  # as the diagnosis reads it

    def latest(values: list[float | None]) -> str:
        return next((f"{value:.3f}" for value in reversed(values) if value), "–")

    rate = next((report.words_per_second for report in reversed(curve) if report.words_per_second), 0)
    seconds = now.curve[-1].seconds_left if now.curve and now.model.active else None
    with st.container(horizontal=True, key=keys.box("figures_loss")):
        st.metric(
            "Mean loss",
            latest([report.loss for report in curve]),
            help="For one example, over the latest stretch of training.",
        )
        st.metric(
            "Held-out",
            latest([report.held_out_loss for report in curve]),
            help="The loss on a few documents that are never trained on. A small text spares none.",
        )
        st.metric("Words a second", f"{rate / 1e6:.3g} M" if rate else "–")
        if seconds is not None:
            st.metric("Time left", duration(seconds))


def _scores(now: RunProgress) -> None:
    scores = now.scored[-1].scores if now.scored else {}
    with st.container(horizontal=True, key=keys.box("figures_scores")):
        for test, label in api.TESTS.items():
            score, items = scores.get(test, (None, 0))
            asked = f" It is on the {items:,} items whose words this run knows." * bool(items)
            if test == api.Measure.ANALOGIES:
                asked += " Only frequent words are asked or offered, so it is higher than in the full test."
            about = f"{api.Measure(test).about.capitalize()}.{asked}"
            sheet.metric(label, "–" if score is None else f"{score:.3f}", about)
