"""What do the settings do, and how is the run going?"""

import streamlit as st

from w2v_core import api
from w2v_core.ui import corpus_picker, state
from w2v_core.ui.settings_form import SettingsForm, preset_picker
from w2v_core.ui.text import errors_shown
from w2v_core.ui.train.run_view import choose_runs, show_run
from w2v_core.ui.train.start import start_controls

workspace = state.workspace()
models = api.list_models(workspace=workspace)
notices = st.container()
setup, live = st.columns([5, 8], gap="medium")

with setup, errors_shown():
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.title("Train", width="content")
        with st.container():
            chosen = corpus_picker.choose_text(workspace, notices)
    part = corpus_picker.choose_documents(chosen)
    with st.spinner("Looking for a GPU. A new one is checked once, against the CPU.", show_time=True):
        devices = api.devices(workspace=workspace)
    preset_picker()
    form = SettingsForm(chosen.text, chosen.column, part, devices, [model.name for model in models if model.usable])
    form.draw_common()
    launch = st.container()  # above the folded settings, so that Start stays level with the run
    with st.expander("More settings"):
        form.draw_rest()
    with launch:
        start_controls(chosen, part, form.values, len(models))
        form.draw_changes()

with live:
    if runs := [model for model in models if model.trained and model.own]:
        show_run(*choose_runs(runs))
    else:
        st.space()
        st.info("Press **Start**. The loss curve and a few words' neighbours will appear here.", icon=":material/info:")
