"""Work that goes on in another process: following it, stopping it and resuming it."""

from collections.abc import Callable, Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status
from w2v_core.errors import GoneError
from w2v_core.ui import dialogs
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import errors_shown


def live(draw: Callable[[], object], every: float | None) -> None:
    """Draw part of a page again and again. If what it shows is deleted meanwhile, the whole page is drawn afresh."""

    def part() -> None:
        with errors_shown():
            try:
                draw()
            except GoneError:
                st.rerun()

    st.fragment(dialogs.as_fragment(part), run_every=every)()


def pace_after(seconds: float) -> float:
    """How often to draw work that has gone on for so long. A browser on the same machine takes its time from it."""
    return 0.5 if seconds < 8 else 2


def stop_button(models: Sequence[ModelInfo], label: str = "Stop", help: str | None = None) -> None:
    icon = ":material/stop:" if label == "Stop" else ":material/close:"
    if button(label, models[0].id, icon=icon, help=help):
        once(f"stop {models[0].id}", lambda: api.stop(*models))


def resume_button(model: ModelInfo) -> None:
    label, about = "Resume", None
    if model.status is Status.DAMAGED:
        label = "Mend"
        about = "Trains it again to the end, with the same text and settings." if model.trained else "Imports it again."
    if model.resumable and button(label, model.id, icon=":material/play_arrow:", help=about):
        with errors_shown():
            once(f"resume {model.id}", lambda: api.start_resume(model))
            st.rerun()
    on_gpu = model.resumable and model.trained and model.run.settings.device is not api.Device.CPU
    if on_gpu and button(f"{label} on the CPU", model.id):
        with errors_shown():
            once(f"resume {model.id}", lambda: api.start_resume(model, on_cpu=True))
            st.rerun()


def runs_progress(runs: Sequence[ModelInfo], doing: str) -> None:
    """One bar for several runs. The page is drawn again when they have all ended."""

    def bar() -> None:
        if not (active := [one for one in map(api.progress, runs) if one.model.active]):
            st.rerun()
        done = len(runs) - len(active)
        waits = all(one.model.status is Status.QUEUED for one in active)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(
                (done + sum(one.share for one in active)) / len(runs),
                f"{doing}: {done} of {len(runs)} done. {active[0].note if waits else 'You may leave this page.'}",
            )
            stop_button(runs)

    live(bar, 1)
