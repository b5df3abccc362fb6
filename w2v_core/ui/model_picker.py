"""Choosing a stored model and opening it."""

import os
from collections.abc import Sequence

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.pretrained_view import offer_googlenews
from w2v_core.vectors.model import Model
from w2v_core.workspace import models
from w2v_core.workspace.corpora import corpus_behind
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import Evidence
from w2v_core.workspace.home import Workspace


def usable_models(workspace: Workspace) -> list[Entry]:
    """Trained models first, and of those the user's own, newest first. With none, the page says so and ends."""
    entries = models.entries(workspace)
    usable = sorted(
        (entry for entry in entries if entry.usable), key=lambda one: (not one.is_run, not workspace.owns(one.folder))
    )
    if not usable:
        training = any(entry.is_run and entry.active for entry in entries)
        st.info("Your first model is still training." if training else "There is no model yet.", icon=":material/info:")
        state.link("train", "Watch it train" if training else "Train one")
        offer_googlenews(workspace)
        st.stop()
    return usable


def choose_model(entries: list[Entry], label: str = "Model", key: str = "model", default: str | None = None) -> Entry:
    by_name = {entry.name: entry for entry in entries}
    return by_name[state.select(label, key, {name: name for name in by_name}, default)]


def choose_pair(entries: list[Entry]) -> list[Entry]:
    """The chosen model and, if there is any other, the one to set beside it: at first, a pretrained one."""
    first = choose_model(entries)
    if not (others := [entry for entry in entries if entry is not first]):
        return [first]
    pretrained = next((entry.name for entry in others if entry.kind == "pretrained"), None)
    return [first, choose_model(others, "Compared with", "other", pretrained)]


def opened(entry: Entry) -> Model:
    return _opened(entry.version, entry)


def opened_beside(entry: Entry, entries: Sequence[Entry]) -> list[Model]:
    return [opened(other) for other in entries if other is not entry]


def evidence_of(workspace: Workspace, entry: Entry) -> Evidence:
    corpus_behind(workspace, entry)  # its file may have been removed since
    return _evidence(entry.version, workspace, entry)


def close_models() -> None:
    """Windows can't delete a file while it is mapped. Elsewhere, other visitors' caches are left alone."""
    if os.name == "nt":
        st.cache_resource.clear()


@st.cache_resource(max_entries=64, show_spinner="Opening the model")
def _opened(version: object, _entry: Entry) -> Model:
    return _entry.load()


@st.cache_resource(max_entries=4, show_spinner=False)
def _evidence(key: object, _workspace: Workspace, _entry: Entry) -> Evidence:
    return Evidence(_workspace, _entry, opened(_entry))
