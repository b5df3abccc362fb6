"""Choosing a stored model and opening it."""

from pathlib import Path

import streamlit as st

from w2v_core.ui import state
from w2v_core.vectors.model import Model
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace


def usable_models(workspace: Workspace) -> list[Entry]:
    """Trained models first, newest first. With none, the page says so and ends."""
    entries = models.entries(workspace)
    usable = sorted((entry for entry in entries if entry.usable), key=lambda entry: entry.kind != "trained")
    if not usable:
        training = any(entry.active for entry in entries)
        st.info("Your first model is still training." if training else "There is no model yet.", icon=":material/info:")
        state.link("train", "Watch it train" if training else "Train one")
        state.link("models", "Import pretrained vectors")
        st.stop()
    return usable


def choose_model(entries: list[Entry], label: str = "Model", key: str = "model", default: str | None = None) -> Entry:
    by_name = {entry.name: entry for entry in entries}
    return by_name[state.select(label, key, {name: name for name in by_name}, default)]


def identity(entry: Entry) -> tuple[str, str]:
    """A cache key. The time tells a model from a deleted one of the same name."""
    return str(entry.folder), entry.record["created"]


def opened(entry: Entry) -> Model:
    return _opened(*identity(entry))


def close_models() -> None:
    """Let go of the memory maps. Windows can't delete a file while it is mapped."""
    _opened.clear()


@st.cache_resource(max_entries=8, show_spinner="Opening the model")
def _opened(folder: str, created: str) -> Model:
    return Entry(Path(folder)).load()
