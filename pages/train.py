"""What do the settings do, and how is the run going?"""

import streamlit as st

from w2v_core.training.plan import Plan
from w2v_core.ui import corpus_picker, run_start, state
from w2v_core.ui.run_view import choose_runs, show_run
from w2v_core.ui.settings_form import SettingsForm, preset_picker
from w2v_core.ui.text import errors_shown, literal
from w2v_core.workspace import models, runs

workspace = state.workspace()
entries = models.entries(workspace)
setup, live = st.columns([5, 8], gap="medium")

with setup, errors_shown():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.title("Train", width="content")
        table = corpus_picker.choose_table(workspace)
    corpus = corpus_picker.chosen_corpus(workspace, table)
    devices = run_start.devices()
    preset_picker()
    form = SettingsForm(corpus, list(devices), [entry.name for entry in entries if entry.usable])
    form.draw_common()
    launch = st.container()  # above the folded settings, so that Start stays level with the run
    with st.expander("More settings"):
        form.draw_rest()

    with launch:
        refusal, suggestion = st.container(), run_start.suggested_name(workspace, corpus)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Model name", placeholder=suggestion, key=f"name_{len(entries)}")
            clicked = st.button("Start", type="primary", icon=":material/play_arrow:")
        with refusal, errors_shown():  # above the button, where it is seen
            plan = Plan(corpus, form.settings())
            launch.markdown(
                f":material/schedule: **{runs.estimate_for(workspace, plan)}** "
                f"{len(plan.vocabulary):,} words on the {literal(devices[plan.settings.device])}."
            )
            if clicked:
                run_start.start(workspace, name.strip() or suggestion, plan)
                st.rerun()

with live:
    if stored := [entry for entry in entries if entry.is_run and workspace.owns(entry.folder)]:
        show_run(workspace, *choose_runs(stored))
    else:
        st.space()
        st.info("Press **Start**. The loss curve and a few words' neighbours will appear here.", icon=":material/info:")
