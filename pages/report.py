"""What have I pinned, and how do I send it on?"""

from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.ui import downloads, report_view, state
from w2v_core.ui.text import literal

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Report", width="content")
pins = api.list_pins(workspace=workspace, on_problem=lambda problem: st.warning(literal(problem)))
if not pins:
    st.info("Nothing is pinned yet. On any result, press **Save** at the top right.", icon=":material/push_pin:")
    st.stop()

with heading:
    state.restore_choices()
    title = state.typed("Title", "report_title", placeholder="Report")
    state.keep("report_title")
    page = partial(api.report_text, title, workspace=workspace)
    downloads.download_button("Download", "report.html", page, type="primary")
st.caption("One HTML file that opens offline, with these results, their passages, and each model's methods.")
for pin in pins:
    report_view.show(workspace, pin, first=pin is pins[0])
