"""What every page looks like."""

from pathlib import Path

import streamlit as st

from w2v_core.api import Classroom
from w2v_core.locations import PublicUrl
from w2v_core.ui.door import LEAVE

_HERE = Path(__file__).parent


def set_up_page() -> None:
    # An icon of our own: for a Material one in the tab, the browser would call Google.
    st.set_page_config(page_icon=(_HERE / "icon.svg").read_text(encoding="utf-8"), layout="wide")
    st.html(_HERE / "styles.css")
    if Classroom.current():
        with st.container(key="leave"):
            st.html(f'<a href="{PublicUrl.current().base}{LEAVE}" target="_self">Leave the class</a>')
