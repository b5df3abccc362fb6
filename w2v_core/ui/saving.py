"""The Save button: pinning what is shown to the report, and downloading its figures."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import Block, Medium
from w2v_core.ui import downloads, keys, sheet, state
from w2v_core.ui.actions import once
from w2v_core.ui.printing import FORMATS, Printable
from w2v_core.ui.sheet import Sheet
from w2v_core.ui.text import errors_shown, literal

_HOW = Block(Medium.MARKDOWN, "**How to read it**")


@contextmanager
def on_page(corner: DeltaGenerator) -> Iterator[None]:
    with sheet.opened() as shown, errors_shown():
        yield
    if shown.title and shown.parts:
        with corner.popover("Save", icon=":material/push_pin:", key=keys.unique("popover", "save")):
            for figure in (part for part in shown.parts if isinstance(part, Printable)):
                _downloads(figure)
            pin_form(shown)


@contextmanager
def in_dialog() -> Iterator[None]:
    """No popover here: Tab could not leave the dialog for it."""
    with sheet.opened() as shown, errors_shown():
        yield
    if shown.title and shown.parts:
        # Its link is that of the page behind it, so nothing else would tell a pack that it comes from the text.
        text = next((model.run.text.sha256 for model in shown.models if model.trained), None)
        shown.parts.append(Block(Medium.HTML, "", quotes=text))
        pin_form(shown)


def pin_form(shown: Sheet) -> None:
    with st.form(keys.clickable("form", f"pin_{hash(shown.title)}"), border=False), st.container(horizontal=True):
        note = st.text_input("Note", "", api.MAX_NOTE, placeholder="A note, if you like", label_visibility="collapsed")
        clicked = st.form_submit_button("Pin to the report", type="primary", icon=":material/push_pin:")
    if clicked:
        workspace, page, query = state.workspace(), state.page_name(), state.query()
        query |= {"#": [shown.view]} if shown.view else {}

        def pin() -> str:
            blocks = [*map(_block, shown.parts), *[_HOW] * bool(shown.methods), *dict.fromkeys(shown.methods)]
            return api.add_pin(api.pin_of(shown.title, blocks, shown.models, note, page, query), workspace=workspace)

        with errors_shown():
            with st.spinner("Pinning"):
                once("pin", pin)
            st.success(literal(f"Pinned: {shown.title}"), icon=":material/check:")
            state.link("report", "Open the report")


def _downloads(figure: Printable) -> None:
    stem = "-".join(re.findall(r"\w+", f"{' '.join(figure.models)} {figure.title}".lower()))[:80]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(literal(figure.title) + f"  \n:gray[{literal(figure.byline)}]" * bool(figure.models))
        for suffix in FORMATS:
            downloads.download_button(suffix.upper(), f"{stem}.{suffix}", partial(figure.file, suffix), icon=None)


def _block(part: Block | Printable) -> Block:
    return part if isinstance(part, Block) else Block(Medium.SVG, part.file("svg").decode(), part.title)
