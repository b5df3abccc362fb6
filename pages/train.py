"""How is the run going, which setting matters, and which run is best?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import keys, state
from w2v_core.ui.text import errors_shown
from w2v_core.ui.train import form, run_table, run_view, starting, sweep_view

workspace = state.workspace()
just_opened = starting.take_up_opened()
models = api.list_models(workspace=workspace)
runs = [model for model in models if model.trained and model.own]
sweeps = [one for one in api.list_sweeps(workspace=workspace) if one.is_sweep]  # Models lists any damaged ones

starting.scroll_to_opened()
bar = st.container(horizontal=True, vertical_alignment="center", key=keys.box("train_bar"))
notices = st.container()
shown, view, linked = None, "watch", "run" in st.query_params
with bar:
    st.title("Train", width="content")
    if runs or sweeps:
        view = state.view("runs", {"watch": "Watch", "table": "All runs"})
        shown = run_view.choose([*runs, *sweeps], notices) if view == "watch" else None
    form_is_open = form.switch(shown, linked) if shown else True

if view == "table":
    run_table.show(workspace)
else:
    with st.container(), errors_shown():
        if form_is_open:
            form.show(workspace, models, len(sweeps), notices)
    if shown is None:
        run_view.placeholder()
    elif shown.is_sweep:
        sweep_view.show(shown)
    else:
        run_view.show(shown, runs)
if just_opened and shown:
    with errors_shown():
        starting.draw_first_reports(shown)
