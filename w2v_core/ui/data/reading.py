"""How a file was read, and reading it another way."""

from typing import Any

import streamlit as st

from w2v_core import api
from w2v_core.api import Reading, TextInfo
from w2v_core.ui import corpus_picker, keys
from w2v_core.ui.text import errors_shown, literal

_OPTIONS: dict[str, dict[Any, str]] = {
    "encoding": api.ENCODINGS,
    "separator": {name: name.capitalize() for name in api.SEPARATORS} | {api.NO_SEPARATOR: "None: one text a line"},
    "header": {True: "Names the columns", False: "None: the first row is data"},
}


def show(text: TextInfo) -> None:
    if not (used := str(text.used)):
        return
    key = f"reading_{text.key}"
    with st.expander(literal(f"Read with {used}"), icon=":material/tune:", key=keys.unique("expander", "how_read")):
        if not text.readable_again:
            st.markdown("To read it another way, upload the file here.")
            return
        controls(key, text)
        if (wanted := chosen(key, text)) != text.chosen:
            with errors_shown(), st.spinner("Reading the file again"):
                st.session_state["text_read_again"] = text, api.read_again(text, wanted)
                st.rerun()


def take_up_new_reading() -> None:
    """Before the choice of text is drawn."""
    if before_and_after := st.session_state.pop("text_read_again", None):
        corpus_picker.carry_choices_over(*before_and_after)


def chosen(key: str, text: TextInfo | None = None) -> Reading:
    """What the `controls` with this key hold."""
    before = text.chosen if text else Reading()
    values = {name: st.session_state.get(f"{key}_{name}", getattr(before, name)) for name in (*_OPTIONS, "sheet")}
    return Reading.checked(**{name: None if value == "" else value for name, value in values.items()})


def controls(key: str, text: TextInfo | None) -> None:
    offered = dict(_OPTIONS)
    if text and text.sheets:
        offered = {"sheet": {name: name for name in text.sheets}, "header": _OPTIONS["header"]}
    for cell, (name, labels) in zip(st.columns(len(offered)), offered.items(), strict=False):
        before, used = (getattr(text.chosen, name), getattr(text.used, name)) if text else (None, None)
        guess = "Guess" if before is not None or used is None else f"Guessed: {labels.get(used, used)}"
        options = {"": guess} | labels | ({} if before is None or before in labels else {before: str(before)})
        index = list(options).index("" if before is None else before)
        cell.selectbox(name.capitalize(), list(options), index, options.__getitem__, key=f"{key}_{name}")
