"""The stored models on the Models page: what each is, its export and its deletion."""

import io
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status, Workspace
from w2v_core.formatting import counted
from w2v_core.ui import downloads, keys, state
from w2v_core.ui.actions import button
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
        state.link("train", "Train one", state.NEW_RUN)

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
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=keys.box(f"row_{model.id}")):
        with st.container(gap=None, key=keys.box(f"about_{model.id}")):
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
        with st.popover("Export", icon=":material/download:", key=keys.unique("popover", f"export_{model.id}")):
            _export_buttons(workspace, model)
        packable = model.own and not model.active and _fits_a_download(workspace, model)
        if packable and button("Pack", model.id, icon=":material/folder_zip:"):
            pack(model)
    if not model.own:
        st.badge("the host's", color="gray")
    elif model.active:
        if button("Watch or stop", model.id):
            state.go_to("train", runs="watch", run=model.name)
    else:
        newer = model.status is Status.NEWER
        if button("Rename", model.id, icon=":material/edit:", disabled=newer):
            rename(model)
        if button("Delete", model.id, icon=":material/delete:", disabled=newer):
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
    sentences = [
        f"{model.words:,} words from {run.text}.",
        f"{describe_run(model)}, {counted(run.settings.epochs, 'epoch')}.",
    ]
    if run.share < 1:
        sentences.append(f"Stopped at {run.share:.0%}, in {run.place_at(run.share)}.")
    return " ".join([*sentences, model.problem or ""])


def _fits_a_download(workspace: Workspace, model: ModelInfo) -> bool:
    return (model.words or 0) * (model.dim or 0) <= _MOST_NUMBERS_DOWNLOADED // (5 if workspace.host else 1)


def _export_buttons(workspace: Workspace, model: ModelInfo) -> None:
    download = partial(downloads.download_button, target=model.id, icon=None, width="stretch")
    download("Methods note (.txt)", f"{model.file_stem}-methods.txt", partial(api.methods, model))
    if not _fits_a_download(workspace, model):
        st.markdown("This model is too large for a download. Use `w2v export` or `w2v pack` in a terminal.")
        return
    for suffix, label in _FORMATS.items():
        download(label, model.file_stem + suffix, partial(_exported, model, suffix))


def _exported(model: ModelInfo, suffix: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        paths = list(map(Path, api.export(model, Path(folder) / f"vectors{suffix.replace('.zip', '.tsv')}").paths))
        if suffix != ".zip":
            return paths[0].read_bytes()
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for path in paths:
                archive.write(path, path.name)
        return packed.getvalue()
