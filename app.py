"""Navigation. Start it with `make run`, `w2v app` or `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from w2v_core import api
from w2v_core.ui import dialogs, downloads, keys, notes, saving
from w2v_core.ui.actions import click_timed
from w2v_core.ui.door import middleware
from w2v_core.ui.look import set_up_page
from w2v_core.ui.state import enter, page


def main() -> None:
    with keys.page_run():
        _run_page()


def _run_page() -> None:
    api.SERVER.used()
    corner = set_up_page()
    first = [
        st.Page(page("home"), title="Word2Vec Lab", icon=":material/home:", default=True),
        st.Page(page("learn"), title="Learn", icon=":material/school:"),
        st.Page(page("data"), title="Data", icon=":material/description:"),
        st.Page(page("train"), title="Train", icon=":material/show_chart:"),
    ]
    explore = [
        st.Page(page("map"), title="Map", icon=":material/scatter_plot:"),
        st.Page(page("words"), title="Words", icon=":material/format_quote:"),
        st.Page(page("groups"), title="Groups", icon=":material/join_inner:"),
        st.Page(page("compare"), title="Compare", icon=":material/compare_arrows:"),
        st.Page(page("analogies"), title="Analogies", icon=":material/north_east:"),
    ]
    keep = [
        st.Page(page("models"), title="Models", icon=":material/inventory_2:"),
        st.Page(page("report"), title="Report", icon=":material/push_pin:"),
    ]
    chosen = st.navigation({"": first, "Explore": explore, "Your work": keep}, position="top")
    enter(chosen.url_path)
    with click_timed():
        with saving.on_page(corner):
            notes.store_edits()
            chosen.run()
        dialogs.draw_open_dialog()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    api.SERVER.begin()
    yield


# With a plain script, Streamlit would serve a first visit to /map straight from pages/ and skip this file.
app = st.App(main, lifespan=lifespan, routes=[downloads.route()], middleware=middleware())
