"""Handing the browser a file that is made after the click."""

import uuid
from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_core.ui.actions import once

_SAVE = """
export default function ({ data }) {
  const [id, download] = new TextDecoder().decode(data.subarray(0, data.indexOf(0))).split("/")
  if (window.w2vSaved === id) return
  window.w2vSaved = id
  const href = URL.createObjectURL(new Blob([data.subarray(data.indexOf(0) + 1)]))
  Object.assign(document.createElement("a"), { href, download }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
"""


def send(name: str, content: bytes) -> None:
    """Once for a double click."""
    ticket = once(f"send {name}", lambda: uuid.uuid4().hex)
    with st.container(key="download"):
        st.components.v2.component("w2v_save", js=_SAVE)(data=f"{ticket}/{name}\0".encode() + content, key=ticket)


def page_button(label: str, name: str, page: Callable[[], str], **options: Any) -> None:
    """For a page that holds what the user has typed. Streamlit's own button would not wait for the last box."""
    if st.button(label, icon=":material/download:", **options):
        send(name, page().encode(errors="replace"))
