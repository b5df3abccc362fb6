"""The stored models on the Models page: what each is, its export and its deletion."""

import io
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status, Workspace
from w2v_core.ui import state
from w2v_core.ui.models.dialogs import confirm_delete, pack, rename
from w2v_core.ui.pretrained_view import progress
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.train.run_view import describe_run
from w2v_core.ui.work import live, resume_button, stop_button

_MOST_NUMBERS_DOWNLOADED = 70_000_000  # a download is built in memory, and as text a number takes about 11 bytes
_FORMATS = {".bin": "Word2vec binary (.bin)", ".txt": "Word2vec text (.txt)", ".zip": "TensorBoard Projector (.zip)"}
_POLL_SECONDS = 2


def show_models(workspace: Workspace, *, hosting: bool) -> None:
    def listed() -> tuple[list[ModelInfo], list[ModelInfo]]:
        stored = [*api.list_models(workspace=workspace), *api.list_sweeps(workspace=workspace)]
        return stored, api.visitors_runs(workspace=workspace) if hosting else []

    models, visitors = listed()
    shown = _states(models, visitors)
    for run in visitors:
        with st.container(border=True, horizontal=True, vertical_alignment="center"), errors_shown():
            st.markdown(f"A visitor's run: **{literal(run.name)}** &nbsp; :blue-badge[{run.status}]")
            stop_button([run], help="They can resume it.")
    for model in models:
        with errors_shown():
            _row(workspace, model)
    if not models:
        st.info("There is no model yet.", icon=":material/info:")
        state.link("train", "Train one")

    def follow() -> None:
        if _states(*listed()) != shown:
            st.rerun()

    live(follow, _POLL_SECONDS)


def _states(*lists: list[ModelInfo]) -> list[object]:
    return [
        (one.id, one.status, one.version, one.status is Status.QUEUED and api.progress(one).note)
        for models in lists
        for one in models
    ]


def _row(workspace: Workspace, model: ModelInfo) -> None:
    coming = model.active and not (model.trained or model.is_sweep)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"row_{model.id}"):
        with st.container(gap=None, key=f"about_{model.id}"):
            sound = model.usable or (model.is_sweep and not model.problem)
            colour = "blue" if model.active else "green" if sound else "red"
            kind = f":gray-badge[{model.kind}]" if model.usable or model.is_sweep else ""
            st.markdown(
                f"**{literal(model.name)}** &nbsp; {kind} :{colour}-badge[{'coming in' if coming else model.status}]"
            )
            if coming:
                progress(model)
                return
            st.caption(literal(_summary(model)))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            _buttons(workspace, model)


def _buttons(workspace: Workspace, model: ModelInfo) -> None:
    resume_button(model)
    if model.usable:
        with st.popover("Export", icon=":material/download:"):
            _export_buttons(workspace, model)
        packable = model.own and not model.active and _fits_a_download(workspace, model)
        if packable and st.button("Pack", icon=":material/folder_zip:", key=f"pack_{model.id}"):
            pack(model)
    if not model.own:
        st.badge("the host's", color="gray")
    elif model.active:
        if st.button("Watch or stop", key=f"watch_{model.id}"):
            state.go_to("train", run=model.name)
    else:
        newer = model.status is Status.NEWER
        if st.button("Rename", icon=":material/edit:", key=f"rename_{model.id}", disabled=newer):
            rename(model)
        if st.button("Delete", icon=":material/delete:", key=f"delete_{model.id}", disabled=newer):
            confirm_delete([model])


def _summary(model: ModelInfo) -> str:
    if model.status is Status.QUEUED:
        return api.progress(model).note
    if model.is_sweep:
        return f"A sweep on {model.source}. Its results are on Train. {model.problem or ''}"
    if not model.usable:
        return model.problem or f"Training on {model.run.text}."
    if not model.trained:
        source = f"the start of {model.source}" if model.cut_short else model.source
        return f"{model.words:,} words, {model.dim} dimensions, from {source}"
    run = model.run
    epochs = f"{round(run.share * run.settings.epochs, 2):g} of {run.settings.epochs:,} epochs"
    return f"{model.words:,} words from {run.text}. {describe_run(model)}, {epochs}. {model.problem or ''}"


def _fits_a_download(workspace: Workspace, model: ModelInfo) -> bool:
    return (model.words or 0) * (model.dim or 0) <= _MOST_NUMBERS_DOWNLOADED // (5 if workspace.host else 1)


def _export_buttons(workspace: Workspace, model: ModelInfo) -> None:
    st.download_button(
        "Methods note (.txt)",
        partial(api.methods, model),
        file_name=f"{model.file_stem}-methods.txt",
        key=f"methods_{model.id}",
        on_click="ignore",
        width="stretch",
    )
    if not _fits_a_download(workspace, model):
        st.markdown("This model is too large for a download. Use `w2v export` or `w2v pack` in a terminal.")
        return
    for suffix, label in _FORMATS.items():
        st.download_button(
            label,
            partial(_exported, model, suffix),
            file_name=model.file_stem + suffix,
            mime="application/octet-stream",
            key=f"export_{model.id}{suffix}",
            on_click="ignore",
            width="stretch",
        )


def _exported(model: ModelInfo, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        paths = list(map(Path, api.export(model, Path(folder) / f"vectors{suffix.replace('.zip', '.tsv')}").paths))
        if suffix != ".zip":
            return paths[0].read_bytes()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for path in paths:
                archive.write(path, path.name)
        return packed.getvalue()
