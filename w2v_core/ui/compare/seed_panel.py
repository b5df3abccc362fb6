"""Is it real? Training the compared models again under other seeds."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from w2v_core.training.progress import duration
from w2v_core.ui.text import errors_shown, literal
from w2v_core.workspace import seeds
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch


def seed_panel(workspace: Workspace, entries: Sequence[Entry]) -> None:
    """The button, or the progress of its runs. Nothing, once they are done."""
    if any(repeat.active for entry in entries for repeat in entry.repeats()):
        st.fragment(_progress, run_every=1)([entry.folder for entry in entries])
        return
    lacking = [entry for entry in entries if entry.is_run and len(seeds.finished_repeats(entry)) < seeds.REPEATS]
    able = [entry for entry in lacking if not seeds.why_not(workspace, entry)]
    for entry in lacking:
        failure = next((repeat.problem for repeat in entry.repeats() if repeat.failed), None)
        if reason := seeds.why_not(workspace, entry) or failure:
            st.caption(literal(f"Is it real? {reason}"))
    if not able:
        return
    seconds = sum((seeds.REPEATS - len(seeds.finished_repeats(e))) * (e.outcome["train_seconds"] + 4) for e in able)
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button("Is it real?", icon=":material/casino:")
        st.caption(
            f"Trains {literal(' and '.join(entry.name for entry in able))} again under {seeds.REPEATS} other seeds, in "
            f"about {duration(seconds)}, to show how much of this is chance."
        )
    if clicked:
        with errors_shown():
            for entry in able:
                for repeat in seeds.create_repeats(workspace, entry):
                    launch(workspace, repeat)
            st.rerun()


def _progress(folders: list[Path]) -> None:
    repeats = [repeat for folder in folders for repeat in Entry(folder).repeats()]
    if not (active := [repeat for repeat in repeats if repeat.active]):
        st.rerun()
    done = len(repeats) - len(active)
    share = (done + sum(repeat.curve[-1].share for repeat in active if repeat.curve)) / len(repeats)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(share, f"Training under other seeds: {done} of {len(repeats)} done. You may leave this page.")
        if st.button("Stop", icon=":material/stop:"):
            for repeat in active:
                repeat.request_stop()
