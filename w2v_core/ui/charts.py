"""ECharts charts. They redraw in place, where Plotly would flicker."""

from typing import Any

import streamlit as st

from w2v_core.ui import keys, sheet


def show(options: dict[str, Any], title: str, name: str, height: int) -> None:
    st.echarts_chart({"animation": False} | options, height=height, key=keys.unique("chart", name), alt=title)
    if any(series["data"] for series in options["series"]):
        sheet.keep_figure(title, lambda: options)
