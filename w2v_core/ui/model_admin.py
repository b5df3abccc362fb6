"""A stored model on the Models page: what it is, its export and its deletion."""

import io
import tempfile
import zipfile
from pathlib import Path

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.model_picker import close_models
from w2v_core.ui.pretrained_view import progress
from w2v_core.ui.run_view import describe_run, text_of
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.work_controls import place_in_queue, resume_button
from w2v_core.workspace import models, queue
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.methods import methods_note
from w2v_core.workspace.pretrained import cut_short

_MOST_NUMBERS_DOWNLOADED = 70_000_000  # a download is built in memory, and as text a number takes about 11 bytes


def model_row(workspace: Workspace, entry: Entry) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"row_{_key(workspace, entry)}"):
        with st.container(gap=None):
            colour = "green" if entry.usable else "blue" if entry.active else "red"
            status = "coming in" if entry.active and not entry.is_run else entry.status
            kind = f":gray-badge[{entry.kind}]" if entry.usable else ""
            st.markdown(f"**{literal(entry.name)}** &nbsp; {kind} :{colour}-badge[{status}]")
            if entry.active and not entry.is_run:
                progress(entry)
                return
            st.caption(literal(place_in_queue(workspace, entry) if entry.status is Status.QUEUED else _summary(entry)))
        resume_button(workspace, entry)
        if entry.usable:
            with st.popover("Export", icon=":material/download:"):
                _export_buttons(workspace, entry)
        if entry.active and st.button("Watch or stop", key=f"watch_{entry.folder.name}"):
            state.go_to("train", run=entry.name)
        if not workspace.owns(entry.folder):
            st.badge("the host's", color="gray")
        elif st.button(
            "Delete",
            icon=":material/delete:",
            key=f"delete_{entry.folder.name}",
            disabled=entry.active or entry.status is Status.NEWER,
        ):
            _confirm_delete(workspace, entry.name)


def visitors_runs(workspace: Workspace) -> None:
    """For the host, who may need the machine."""
    for run in (run for run in queue.waiting(workspace) if not workspace.owns(run.folder)):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"A visitor's run: **{literal(run.name)}** &nbsp; :blue-badge[{run.status}]")
            key = f"stop_{run.folder.relative_to(workspace.visitors)}"
            st.button("Stop", icon=":material/stop:", key=key, on_click=run.request_stop, help="They can resume it.")


def _key(workspace: Workspace, entry: Entry) -> str:
    """A visitor's model and the host's may have one name."""
    return f"{entry.folder.name}_{workspace.owns(entry.folder)}"


def _summary(entry: Entry) -> str:
    if not entry.usable:
        return entry.problem
    if entry.kind != "trained":
        size = f"{entry.outcome['words']:,} words, {entry.outcome['dim']} dimensions"
        return f"{size}, from {'the start of ' if cut_short(entry) else ''}{entry.record['source']['name']}"
    epochs = f"{round(entry.outcome['share'] * entry.settings.epochs, 2):g} of {entry.settings.epochs:,} epochs"
    return f"{entry.outcome['words']:,} words from {text_of(entry)}. {describe_run(entry)}, {epochs}."


def _export_buttons(workspace: Workspace, entry: Entry) -> None:
    stem = entry.folder.name.rpartition("-")[0]
    st.download_button(
        "Methods note (.txt)",
        lambda: methods_note(entry),
        file_name=f"{stem}-methods.txt",
        key=f"methods_{_key(workspace, entry)}",
        on_click="ignore",
        width="stretch",
    )
    if entry.outcome["words"] * entry.outcome["dim"] > _MOST_NUMBERS_DOWNLOADED // (5 if workspace.host else 1):
        st.markdown("This model is too large for a download. Run `w2v export NAME vectors.bin` in a terminal.")
        return
    formats = {".bin": "Word2vec binary (.bin)", ".txt": "Word2vec text (.txt)", ".zip": "TensorBoard Projector (.zip)"}
    for suffix, label in formats.items():
        st.download_button(
            label,
            lambda suffix=suffix: _exported(entry, suffix),  # type: ignore[misc]
            file_name=stem + suffix,
            mime="application/octet-stream",
            key=f"export_{_key(workspace, entry)}{suffix}",
            on_click="ignore",
            width="stretch",
        )


def _exported(entry: Entry, suffix: str) -> bytes:
    from w2v_core.vectors.exporting import write_vectors

    with tempfile.TemporaryDirectory() as folder:
        paths = write_vectors(entry.load(), Path(folder) / f"vectors{suffix.replace('.zip', '.tsv')}")
        if suffix != ".zip":
            return paths[0].read_bytes()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for path in paths:
                archive.write(path, path.name)
        return packed.getvalue()


@st.dialog("Delete this model?")
def _confirm_delete(workspace: Workspace, name: str) -> None:
    st.markdown(f"**{literal(name)}** will be gone for good.")
    with st.container(horizontal=True, horizontal_alignment="right"):
        keep, delete = st.button("Keep it"), st.button("Delete for good", type="primary")
    with errors_shown():
        if delete:
            close_models()
            models.delete(workspace, name)
        if keep or delete:
            st.rerun()
