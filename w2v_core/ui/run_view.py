"""A run as it goes. This only reads what the worker has written, so nothing here can disturb it."""

import html
import re
from pathlib import Path

import streamlit as st

from w2v_core.analysis.diagnosis import diagnose
from w2v_core.analysis.evaluation import TESTS
from w2v_core.analysis.lookup import MAX_TYPED, typed_word
from w2v_core.analysis.run_comparison import differing_settings, incomparable_settings
from w2v_core.corpus.parts import Part
from w2v_core.training.progress import Progress, duration
from w2v_core.ui import colours, run_charts, state
from w2v_core.ui.model_picker import opened
from w2v_core.ui.settings_form import DECLARED, value_label
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.word_view import neighbour_list
from w2v_core.ui.work_controls import place_in_queue, resume_button
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.observer import watched_lists

_MOST_WATCHED = 4


def choose_runs(runs: list[Entry]) -> tuple[Entry, list[Entry]]:
    """The run to show, and others to draw under it: at first, the one before it on the same text."""
    by_name = {entry.name: entry for entry in runs}
    left, right = st.columns([2, 3])
    with left:
        run = by_name[state.select("Run", "run", {name: name for name in by_name})]
    others = [entry.name for entry in runs if entry is not run and entry.usable]
    before = [e.name for e in runs[runs.index(run) + 1 :] if e.usable and _text(e) == _text(run)]
    chosen = right.multiselect(
        "Overlay other runs",
        others,
        before[:1],
        max_selections=len(colours.EARLIER_RUNS),
        placeholder="None",
        disabled=not others,
        key=f"overlay_{run.folder.name}",
    )
    return run, [by_name[name] for name in chosen]


def show_run(workspace: Workspace, run: Entry, earlier: list[Entry]) -> None:
    st.fragment(_live, run_every=1 if run.active else None)(workspace, run.folder, run.active, earlier)


def text_of(run: Entry) -> str:
    text = run.record["corpus"]
    return f"{text['name']} ({Part(**text['part'])})" if text["part"] else str(text["name"])


def describe_run(run: Entry) -> str:
    settings = run.settings
    return (
        f"{value_label(settings.architecture)}, {settings.dim} dimensions, window {settings.window}, "
        f"{settings.engine} engine on {settings.device.upper()}"
    )


def show_diagnosis(run: Entry, *, brief: bool) -> None:
    for finding in diagnose(run.settings, run.record["corpus"]["tokens"], run.curve):
        text = f"**{finding.title}.** {finding.advice}"
        if brief:
            st.markdown(f"{':green[:material/check:]' if finding.healthy else ':orange[:material/warning:]'} {text}")
        else:
            (st.success if finding.healthy else st.warning)(text)


def _live(workspace: Workspace, folder: Path, was_active: bool, earlier: list[Entry]) -> None:
    run = Entry(folder)
    if run.active != was_active or not run.is_run:
        st.rerun()  # a fragment's timer can only be ended by declaring it again
    if not run.active and not run.usable:
        st.error(literal(run.problem), title=run.status.capitalize(), icon=":material/error:")
        resume_button(workspace, run)
        if len(run.curve) > 1:
            run_charts.loss_chart(run, earlier)
        return
    last = run.curve[-1] if run.curve else None
    with errors_shown(), st.container(gap="xsmall"):
        _status(workspace, run, last)
        _figures(run, last)
        loss, scores = st.columns([3, 2])
        with loss:
            run_charts.loss_chart(run, earlier)
        with scores:
            run_charts.score_chart(run, earlier)
        if run.usable:
            show_diagnosis(run, brief=True)
        _differences(run, earlier)
        _watched(run, last)


def _status(workspace: Workspace, run: Entry, last: Progress | None) -> None:
    if run.status is Status.QUEUED:
        text = place_in_queue(workspace, run)
    elif last is None:
        text = run.latest_note()[0]
    elif run.status is Status.READY:
        text = f"Finished in {duration(last.seconds)}."
    else:
        doing = "Stopped and saved" if run.usable else "Stopping" if run.stop_requested() else "Training"
        epochs = run.settings.epochs
        text = f"{doing} at {last.share:.0%}, epoch {min(int(last.epoch) + 1, epochs):,} of {epochs:,}."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(last.share if last else 0.0, f"**{literal(text)}** {describe_run(run) if last else ''}")
        if run.active:
            st.button("Stop", icon=":material/stop:", on_click=run.request_stop, help="Keeps what it has learned.")
        else:
            resume_button(workspace, run)
            for name in ("map", "compare"):
                if st.button(name.capitalize()):
                    state.go_to(name, model=run.name)


def _figures(run: Entry, last: Progress | None) -> None:
    def shown(field: str, form: str) -> str:
        value = next((value for report in reversed(run.curve) if (value := getattr(report, field))), None)
        return format(value, form) if value else "–"

    scores = run.scored[-1].scores if run.scored else {}
    seconds = last.seconds_left if last and run.active else None
    loss, held_out, speed, left, tests = st.columns([9, 11, 11, 11, 15])
    loss.metric("Mean loss", shown("loss", ".3f"), help="For one example, over the latest stretch of training.")
    held_out.metric(
        "Held-out loss",
        shown("held_out_loss", ".3f"),
        help="On a few documents that are never trained on. A small corpus spares none.",
    )
    speed.metric("Words a second", f"{last.words_per_second / 1e6:.3g} M" if last and last.words_per_second else "–")
    left.metric("Time left", "–" if seconds is None else duration(seconds))
    both = ", ".join(f"{scores[test][0]:.2f}" if test in scores else "–" for test in TESTS)
    tests.metric("WordSim, analogies", both if scores else "–", help=run_charts.score_help(run))


def _differences(run: Entry, earlier: list[Entry]) -> None:
    """The overlay's legend: each other run, how it differs from this one, and whether their losses compare."""
    for other, colour in zip(earlier, colours.EARLIER_RUNS, strict=False):
        pair = [other.settings, run.settings]
        changes = [
            "{} {} (here {})".format(_label(name), *(value_label(getattr(one, name)) for one in pair))
            for name in differing_settings(pair)
        ]
        unlike = [_label(name) for name in incomparable_settings(pair)]
        if _text(other) != _text(run):
            changes.insert(0, f"text {text_of(other)}, column {other.record['corpus']['column']}")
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


def _text(run: Entry) -> list[object]:
    return [run.record["corpus"][key] for key in ("table", "column", "part")]


def _watched(run: Entry, last: Progress | None) -> None:
    key = f"watch_{run.folder.name}_{run.record['created']}"

    def keep() -> None:
        typed = re.split("," if run.settings.phrases else "[, ]", st.session_state[key][:MAX_TYPED])
        run.watch(list(dict.fromkeys(filter(None, map(typed_word, typed))))[:_MOST_WATCHED])

    words = run.watched_words()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Words to watch", help=f"Type up to {_MOST_WATCHED} words, at any time.", width="content")
        st.text_input(
            "Words to watch",
            ", ".join(words),
            key=key,
            on_change=keep,
            max_chars=MAX_TYPED,
            placeholder="Words, with commas between",
            label_visibility="collapsed",
        )
    lists = watched_lists(opened(run), words) if run.usable else last.neighbours if last else {}
    for word, cell in zip(words, st.columns(max(3, len(words))), strict=False):
        with cell:
            neighbour_list(word, lists.get(word, []))
            if not lists.get(word):
                st.caption("Not in the vocabulary: absent, or too rare." if word in lists else "Waiting for the run")
