"""A run as it goes. This only reads what the worker has written, so nothing here can disturb it."""

from pathlib import Path

import streamlit as st

from w2v_core.analysis.lookup import typed_word
from w2v_core.analysis.neighbours import nearest
from w2v_core.training.progress import Progress, duration
from w2v_core.ui import colours, state
from w2v_core.ui.model_picker import opened
from w2v_core.ui.settings_form import choice_label
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.word_view import neighbour_list
from w2v_core.workspace.entry import WATCHED_NEIGHBOURS, Entry, Status

_MOST_WATCHED = 4


def show_run(entry: Entry) -> None:
    st.fragment(_live, run_every=1 if entry.active else None)(entry.folder, entry.active)


def _live(folder: Path, was_active: bool) -> None:
    entry = Entry(folder)
    if entry.active != was_active or entry.status is Status.DAMAGED:
        st.rerun()  # a fragment's timer can only be ended by declaring it again
    last = entry.curve[-1] if entry.curve else None
    with errors_shown():
        _status(entry, last)
        _figures(entry, last)
        _loss_chart(entry)
        _watched(entry, last)


def _status(entry: Entry, last: Progress | None) -> None:
    settings = entry.record["settings"]
    if not entry.active and not entry.usable:
        st.error(literal(entry.problem), title=entry.status.capitalize(), icon=":material/error:")
        return
    if entry.status is Status.QUEUED:
        text = "Starting; runs take turns"
    elif last is None:
        text = "Loading PyTorch"
    elif entry.status is Status.READY:
        text = f"Finished in {duration(last.seconds)}"
    else:
        doing = "Stopped and saved" if entry.usable else "Stopping" if entry.stop_requested() else "Training"
        text = (
            f"{doing} at {last.share:.0%}, epoch {min(int(last.epoch) + 1, settings['epochs'])} of {settings['epochs']}"
        )
    how = f"{choice_label(settings['architecture'])} on {settings['device'].upper()}, {settings['engine']} engine"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(last.share if last else 0.0, f"**{text}** · {how}")
        if entry.active:
            st.button("Stop", icon=":material/stop:", on_click=entry.request_stop, help="Keeps what it has learned.")
        else:
            for name in ("map", "compare"):
                if st.button(name.capitalize(), icon=":material/arrow_forward:", icon_position="right"):
                    state.remember("model", entry.name)
                    st.switch_page(state.page(name))


def _figures(entry: Entry, last: Progress | None) -> None:
    def shown(field: str, form: str) -> str:
        value = getattr(last, field, None)
        return format(value, form) if value else "–"

    loss, held_out, speed, left = st.columns(4)
    loss.metric("Mean loss", shown("epoch_loss", ".3f"), help="For one example, over the latest epoch.")
    held_out.metric(
        "Held-out loss",
        shown("held_out_loss", ".3f"),
        help="On a few documents that are never trained on. A small corpus spares none.",
    )
    speed.metric("Words a second", shown("words_per_second", ",.0f"), help="Counted before subsampling.")
    seconds = last.seconds_left if last and entry.active else None
    left.metric("Time left", "–" if seconds is None else duration(seconds))


def _loss_chart(entry: Entry) -> None:
    def line(name: str, colour: str, field: str, dash: str) -> dict[str, object]:
        points = [[round(p.epoch, 6), round(y, 4)] for p in entry.curve if (y := getattr(p, field)) is not None]
        style = {"itemStyle": {"color": colour}, "lineStyle": {"width": 3, "type": dash}, "showSymbol": len(points) < 3}
        return {"name": name, "type": "line", "data": points, **style}

    lines = [line("Training", colours.BLUE, "loss", "solid")]
    if any(point.held_out_loss for point in entry.curve):
        lines.append(line("Held-out", colours.ORANGE, "held_out_loss", "dashed"))
    # A run of hours would be a dot on an axis of all its epochs.
    slow = bool(entry.curve) and entry.curve[-1].share < 0.1 and entry.curve[-1].seconds > 20
    st.echarts_chart(
        {
            "animation": False,
            "legend": {"top": 14, "right": 10},
            "tooltip": {"trigger": "axis"},
            "grid": {"left": 0, "right": 8, "top": 10, "bottom": 0},
            "xAxis": {
                "type": "value",
                "name": "Epoch",
                "nameLocation": "middle",
                "nameGap": 24,
                "min": 0,
                "max": None if slow else entry.record["settings"]["epochs"],
            },
            "yAxis": {"type": "value", "name": "Loss", "nameLocation": "middle", "scale": True, "splitNumber": 4},
            "series": lines,
        },
        height=210,
        key="loss_chart",
        alt="Loss against epoch",
    )


def _watched(entry: Entry, last: Progress | None) -> None:
    if not entry.active and not entry.usable:
        return
    key = f"watch_{entry.folder.name}_{entry.record['created']}"

    def keep() -> None:
        typed = st.session_state[key][: state.MAX_TYPED].lower().replace(",", " ").split()
        entry.watch(list(dict.fromkeys(map(typed_word, typed)))[:_MOST_WATCHED])

    words = entry.watched_words()

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Words to watch", help=f"Type up to {_MOST_WATCHED} words, at any time.", width="content")
        st.text_input("Words to watch", ", ".join(words), key=key, on_change=keep, label_visibility="collapsed")
    lists = last.neighbours if last else {}
    if entry.usable:
        model = opened(entry)
        lists = {word: list(nearest(model, word, WATCHED_NEIGHBOURS)) if word in model else [] for word in words}
    for word, cell in zip(words, st.columns(max(3, len(words))), strict=False):
        with cell:
            neighbour_list(word, lists.get(word, []), narrow=True)
            if not lists.get(word):
                st.caption("Not in the vocabulary: absent, or too rare." if word in lists else "Waiting for the run")
