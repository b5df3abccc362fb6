"""A run as it goes. This only reads what the worker has written, so nothing here can disturb it."""

import html

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, RunProgress, Severity, Status
from w2v_core.formatting import duration
from w2v_core.ui import colours, listing, run_charts, state
from w2v_core.ui.settings_form import DECLARED, value_label
from w2v_core.ui.text import literal
from w2v_core.ui.word_view import neighbour_list
from w2v_core.ui.work import live, resume_button, stop_button

_STAGES_HELP = (
    "Each run has a loss of its own, and the first one's is given at the end. The scores and the watched words are of "
    "the vectors that stopping now would keep: after the first run, they change as each stage ends."
)


def choose_runs(runs: list[ModelInfo]) -> tuple[ModelInfo, list[ModelInfo]]:
    """The run to show, and others to draw under it: at first, the one before it on the same text."""
    by_name, wanted = {one.name: one for one in runs}, state.remembered("run")
    left, right = st.columns([2, 3])
    with left:
        run = by_name[state.select("Run", "run", {name: name for name in by_name})]
    if wanted not in (None, run.name):
        st.warning(
            literal(f'There is no run "{str(wanted)[:100]}" here, so this shows "{run.name}".'),
            icon=":material/warning:",
        )
    others = [one.name for one in runs if one is not run and one.usable]
    before = [one.name for one in runs[runs.index(run) + 1 :] if one.usable and one.run.text.same_text(run.run.text)]
    chosen = right.multiselect(
        "Overlay other runs",
        others,
        before[:1],
        max_selections=len(colours.EARLIER_RUNS),
        placeholder="None",
        disabled=not others,
        key=f"overlay_{run.id}",
    )
    return run, [by_name[name] for name in chosen]


def show_run(run: ModelInfo, earlier: list[ModelInfo]) -> None:
    live(lambda: _draw(run, earlier), 1 if run.active else None)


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
            st.markdown(f"{':green[:material/check:]' if healthy else ':orange[:material/warning:]'} {text}")
        else:
            (st.success if healthy else st.warning)(text)


def _draw(listed: ModelInfo, others: list[ModelInfo]) -> None:
    now, earlier = api.progress(listed), list(map(api.progress, others))
    model = now.model
    if model.active != listed.active:
        st.rerun()  # a fragment's timer can only be ended by declaring it again
    if not model.active and not model.usable:
        st.error(literal(model.problem or ""), title=model.status.capitalize(), icon=":material/error:")
        resume_button(model)
        if len(now.curve) > 1:
            run_charts.loss_chart(now, earlier)
        return
    with st.container(gap="xsmall"):
        _status(now)
        st.caption(literal(f"{model.run.text}. {describe_run(model)}."))
        if len(now.stages) > 1:
            _stages(now)
        if model.problem:
            st.warning(literal(model.problem), icon=":material/warning:")
        _figures(now)
        loss, scores = st.columns([3, 2])
        with loss:
            run_charts.loss_chart(now, earlier)
        with scores:
            run_charts.score_chart(now, earlier)
        if not model.active:
            show_diagnosis(model, brief=True)
        _differences(model, others)
        _watched(model)


def _status(now: RunProgress) -> None:
    model = now.model
    if now.note or not now.curve:
        text = now.note or "Starting."
    elif model.status is Status.READY:
        text = f"Finished in {duration(now.curve[-1].seconds)}."
    else:
        doing = "Stopping" if now.stopping else "Training" if model.active else "Stopped and saved"
        text = f"{doing} at {now.share:.0%}, {_place(now)}."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(now.share, f"**{literal(text)}**")
        if model.active:
            stop_button([model], help="Keeps what it has learned.")
        else:
            resume_button(model)
            for name in ("map", "compare"):
                if st.button(name.capitalize()):
                    state.go_to(name, model=model.name)


def _place(now: RunProgress) -> str:
    stage = now.stages[_stage_at(now)]
    epochs = stage.end - stage.start
    epoch = f"epoch {min(int(now.curve[-1].epoch) - stage.start + 1, epochs):,} of {epochs:,}"
    return "spelling" if stage.settings is None else f"{stage.name}, {epoch}" if len(now.stages) > 1 else epoch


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
    last, scores = now.curve[-1] if now.curve else None, now.scored[-1].scores if now.scored else {}
    seconds = last.seconds_left if last and now.model.active else None
    loss, held_out, speed, left, tests = st.columns([9, 11, 11, 11, 15])
    loss.metric(
        "Mean loss",
        latest([report.loss for report in curve]),
        help="For one example, over the latest stretch of training.",
    )
    held_out.metric(
        "Held-out loss",
        latest([report.held_out_loss for report in curve]),
        help="On a few documents that are never trained on. A small corpus spares none.",
    )
    speed.metric("Words a second", f"{rate / 1e6:.3g} M" if rate else "–")
    left.metric("Time left", "–" if seconds is None else duration(seconds))
    both = ", ".join(f"{scores[test][0]:.2f}" if test in scores else "–" for test in api.TESTS)
    tests.metric("WordSim, analogies", both if scores else "–", help=run_charts.score_help(now))


def _differences(model: ModelInfo, earlier: list[ModelInfo]) -> None:
    """The overlay's legend: each other run, how it differs from this one, and whether their losses compare."""
    for other, colour in zip(earlier, colours.EARLIER_RUNS, strict=False):
        found = api.differences_between(other, model)
        changes = [
            "{} {} (here {})".format(
                _label(name), *(value_label(getattr(one.run.settings, name)) for one in (other, model))
            )
            for name in found.settings
        ]
        unlike = list(map(_label, found.incomparable))
        if found.text:
            changes.insert(0, f"text {other.run.text}")
            unlike.insert(0, "text")
        name = f'<b style="color: {colour}">━ {html.escape(other.name)}</b>'
        st.html(f'<div class="w2v-note">{name}: {html.escape(", ".join(changes) or "the same settings")}</div>')
        if unlike:
            warning = f"**The two losses aren't comparable**: the runs differ in {', '.join(unlike)}."
            st.markdown(
                f":orange[:material/warning: {warning}]",
                help="That changes what is predicted, so a lower loss need not mean better vectors.",
            )


def _label(setting: str) -> str:
    return DECLARED[setting].spec.label.lower()


def _watched(model: ModelInfo) -> None:
    key, lists = f"watch_{model.id}", api.watched(model, **listing.chosen())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Words to watch", help=f"Type up to {api.MOST_WATCHED} words, at any time.", width="content")
        typed = st.text_input(
            "Words to watch",
            ", ".join(lists),
            key=key,
            max_chars=api.MAX_TYPED,
            placeholder="Words, with commas between",
            label_visibility="collapsed",
            on_change=st.session_state.update,
            args=[{"watch_typed": key}],
        )
    if st.session_state.pop("watch_typed", None) == key:  # not in the callback, where an error would end the page
        api.watch(model, typed)
        lists = api.watched(model, **listing.chosen())
    for (word, neighbours), cell in zip(lists.items(), st.columns(max(3, len(lists))), strict=False):
        with cell:
            guess = neighbours and neighbours[0].guess
            neighbour_list(f"{word.replace('_', ' ')} (a guess)" if guess else word, neighbours or [])
            if not neighbours:
                st.caption(
                    "Waiting for the run" if neighbours is None else "Not in the vocabulary: absent, or too rare."
                )
    if floors := {word: neighbours.min_count for word, neighbours in lists.items() if neighbours}:
        listing.floor_line(floors)
