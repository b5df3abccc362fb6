"""What do the settings do, and how is the run going?"""

import streamlit as st

from w2v_core.training.plan import Plan
from w2v_core.ui import corpus_picker, run_start, state
from w2v_core.ui.run_view import show_run
from w2v_core.ui.settings_form import SettingsForm, preset_picker
from w2v_core.ui.text import errors_shown, literal
from w2v_core.workspace import models

workspace = state.workspace()
setup, live = st.columns([5, 9], gap="large")

with setup, errors_shown():
    st.title("Train")
    table = corpus_picker.choose_table(workspace)
    corpus = corpus_picker.chosen_corpus(workspace, table)
    devices = run_start.devices()
    preset_picker()
    launch = st.container()
    form = SettingsForm(corpus.tokens, list(devices))
    form.draw_all()

    with launch, errors_shown():
        suggestion = run_start.suggested_name(workspace, corpus)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Model name", placeholder=suggestion, key=f"name_{len(models.entries(workspace))}")
            clicked = st.button("Start", type="primary", icon=":material/play_arrow:")
        plan = Plan(corpus, form.settings())
        st.caption(
            literal(
                f'{corpus.tokens:,} tokens from "{corpus.column}", {len(plan.vocabulary):,} words. '
                f"Trains on the {devices[plan.settings.device]}."
            )
        )
        if clicked:
            run_start.start(workspace, name.strip() or suggestion, plan)
            st.rerun()

with live:
    runs = {
        entry.name: entry
        for entry in models.entries(workspace)
        if entry.kind == "trained" and entry.status != "damaged"
    }
    if runs:
        show_run(runs[state.select("Run", "run", {name: name for name in runs}, quiet=True)])
    else:
        st.space()
        st.info("Press **Start**. The loss curve and a few words' neighbours will appear here.", icon=":material/info:")
