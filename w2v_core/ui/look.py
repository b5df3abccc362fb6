"""What every page looks like."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core.api import RESULT_STYLES, Classroom
from w2v_core.locations import PublicUrl
from w2v_core.ui import keys
from w2v_core.ui.door import LEAVE

_HERE = Path(__file__).parent


def set_up_page() -> DeltaGenerator:
    """Returns the corner of the header that is ours."""
    # An icon of our own: for a Material one in the tab, the browser would call Google.
    st.set_page_config(page_icon=(_HERE / "icon.svg").read_text(encoding="utf-8"), layout="wide")
    st.html(RESULT_STYLES)
    st.html(_HERE / "styles.css")
    corner = st.container(key=keys.box("corner"), horizontal=True, vertical_alignment="center")
    if Classroom.current():
        corner.html(f'<a href="{PublicUrl.current().base}{LEAVE}" target="_self">Leave the class</a>', width="content")
    return corner
