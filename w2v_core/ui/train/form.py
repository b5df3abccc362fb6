"""The form for the next run or sweep. It folds away once there is something to watch."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import ModelInfo, Part, Workspace
from w2v_core.ui import corpus_picker, state
from w2v_core.ui.actions import button
from w2v_core.ui.corpus_picker import ChosenText
from w2v_core.ui.settings_form import SettingsForm, preset_picker
from w2v_core.ui.text import errors_shown, literal
from w2v_core.ui.train import sweep_form
from w2v_core.ui.train.starting import start

_MODES = {"run": "One run", "sweep": "Sweep", "search": "Find good settings"}


def switch(shown: ModelInfo, linked: bool) -> bool:
    """Whether the form is open. At first it is, unless a run is going on or was `linked` to."""
    is_open = st.query_params.get("form", "folded" if linked or shown.active else "open") == "open"
    state.in_url("form", "open" if is_open else "folded")
    button(
        "Hide the form" if is_open else "New run",
        icon=":material/expand_less:" if is_open else ":material/add:",
        type="secondary" if is_open else "primary",
        on_click=state.in_url,
        args=["form", "folded" if is_open else "open"],
    )
    return is_open


def show(workspace: Workspace, models: Sequence[ModelInfo], sweeps: int, notices: DeltaGenerator) -> None:
    fold = st.container(border=True)
    settings, launch = fold.columns([6, 5], gap="large")
    with settings:
        chosen = corpus_picker.choose_text(workspace, notices)
        part = corpus_picker.choose_documents(chosen)
        with st.spinner("Looking for a GPU. A new one is checked once, against the CPU.", show_time=True):
            devices = api.devices(workspace=workspace)
        preset_picker()
        form = SettingsForm(chosen.text, chosen.column, part, devices, [one.name for one in models if one.usable])
        form.swept = sweep_form.varied()
        form.draw_common()
    with fold.expander("More settings"):
        form.draw_rest()
    with launch:
        # The name's box empties when something is added.
        _launch_controls(chosen, part, form.values, f"name_{len(models) + sweeps}")
        form.draw_changes()


def _launch_controls(chosen: ChosenText, part: Part | None, settings: dict[str, Any], name_key: str) -> None:
    mode, given = state.view("mode", _MODES, "What to train"), {"column": chosen.column, "part": part, **settings}
    fields, problems, free_name, said = st.container(), st.container(), None, ["", ""]
    launch: Callable[..., ModelInfo] = partial(api.start_training, chosen.text, **given)
    with problems, errors_shown():  # above the button, where it is seen
        if mode == "run":
            run = api.preview(chosen.text, **given)
            free_name = run.name
            said = [f"**{run.estimate}** {run.vocabulary:,} words on the {literal(run.device)}.", run.device_reason]
        else:
            with fields:
                request = sweep_form.grid(chosen) if mode == "sweep" else sweep_form.search(chosen)
            if request is None:
                st.caption("Paste your test, or choose its file.")
            else:
                launch = partial(api.start_sweep, chosen.text, request, **given)
                with st.spinner("Planning the runs"):
                    sweep = api.preview_sweep(chosen.text, request, **given)
                free_name, said = sweep.name, [f"**{sweep.estimate}**", sweep.score]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Model name" if mode == "run" else "Sweep name", placeholder=free_name, key=name_key)
        clicked = button("Start", type="primary", icon=":material/play_arrow:")
    if not free_name:
        return
    st.markdown(f":material/schedule: {said[0]}")
    if said[1]:
        st.caption(literal(said[1]))
    if clicked and not chosen.replaced:
        with problems, errors_shown():
            start(lambda: launch(name=name))
            st.rerun()
