"""The pins of the report, each with its note."""

from functools import partial
from urllib.parse import quote, urlencode

import streamlit as st

from w2v_core import api
from w2v_core.api import PinInfo, Workspace
from w2v_core.ui import keys, notes, tables
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import errors_shown, literal


def show(workspace: Workspace, pin: PinInfo, *, first: bool) -> None:
    with st.container(border=True), errors_shown():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.container(key=keys.box(f"pin_title_{pin.key}")).header(literal(pin.title), anchor=False)
            st.link_button("Open", _link(pin), icon=":material/open_in_new:")
            if button("Move up", pin.key, icon=":material/arrow_upward:", disabled=first):
                once("up", lambda: api.move_pin_up(pin.key, workspace=workspace))
                st.rerun()
            with st.popover("Remove", icon=":material/delete:", key=keys.unique("popover", f"remove_{pin.key}")):
                if button("Remove the pin and its note", pin.key, type="primary"):
                    once("remove", lambda: api.remove_pin(pin.key, workspace=workspace))
                    st.rerun()
        if pin.models:
            st.caption(literal(" · ".join(pin.models)))
        notes.box("Note", f"note_{pin.key}", pin.note, partial(api.change_note, pin.key, workspace=workspace), 68)
        tables.show(pin.markup(), f"pinned_{pin.key}")


def _link(pin: PinInfo) -> str:
    query = dict(pin.query)
    view = quote("".join(query.pop("#", [])), safe="=,")
    return f"./{pin.page}?{urlencode(query, doseq=True)}#{view}".removesuffix("#")
