"""Is it real? Training the compared models again under other seeds."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from w2v_core.training.progress import duration
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.work_controls import place_in_queue
from w2v_core.workspace import seeds, splits
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch


def seed_panel(workspace: Workspace, entries: Sequence[Entry]) -> None:
    """The button, or the progress of its runs. Nothing, once they are done."""
    repeats = [repeat for entry in entries if workspace.owns(entry.folder) for repeat in entry.repeats()]
    if any(repeat.active for repeat in repeats):
        runs_progress(workspace, [repeat.folder for repeat in repeats], "Training under other seeds")
        return
    own = [entry for entry in entries if entry.is_run and workspace.owns(entry.folder)]
    lacking = [entry for entry in own if len(seeds.finished_repeats(entry)) < seeds.REPEATS]
    able = []
    for entry in lacking:
        if not (obstacle := seeds.why_not(workspace, entry)):
            able.append(entry)
        if reason := obstacle or next((repeat.problem for repeat in entry.repeats() if repeat.failed), None):
            st.caption(literal(f"Is it real? {reason}"))
    if not able:
        return
    which = literal(able[0].name) if len(able) == 1 else "both"
    seconds = sum((seeds.REPEATS - len(seeds.finished_repeats(e))) * (e.outcome["train_seconds"] + 4) for e in able)
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button(
            "Try other seeds" if splits.finished_shuffle(entries[0], entries[-1]) else "Is it real?",
            icon=":material/casino:",
        )
        st.caption(f"Trains {which} again under {seeds.REPEATS} other seeds, in about {duration(seconds)}.")
    if clicked:
        with errors_shown():
            if new := [repeat for entry in able for repeat in seeds.create_repeats(workspace, entry)]:
                launch(workspace, *new)
            st.rerun()


def runs_progress(workspace: Workspace, folders: list[Path], doing: str) -> None:
    """One bar for several runs. The page is drawn again when they have all ended."""
    st.fragment(_progress, run_every=1)(workspace, folders, doing)


def _progress(workspace: Workspace, folders: list[Path], doing: str) -> None:
    if not (active := [run for run in map(Entry, folders) if run.active]):
        st.rerun()
    done = len(folders) - len(active)
    share = (done + sum(run.curve[-1].share for run in active if run.curve)) / len(folders)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        waits = all(run.status is Status.QUEUED for run in active)
        note = place_in_queue(workspace, active[0]) if waits else "You may leave this page."
        st.progress(share, f"{doing}: {done} of {len(folders)} done. {note}")
        if st.button("Stop", icon=":material/stop:"):
            for run in active:
                run.request_stop()
