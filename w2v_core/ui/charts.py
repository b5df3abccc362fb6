"""ECharts charts. They redraw in place, where Plotly would flicker."""

from typing import Any

import streamlit as st

from w2v_core.ui import sheet


def show(options: dict[str, Any], title: str, key: str, height: int) -> None:
    st.echarts_chart({"animation": False} | options, height=height, key=key, alt=title)
    if any(series["data"] for series in options["series"]):
        sheet.keep_figure(title, lambda: options)
