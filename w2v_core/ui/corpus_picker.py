"""Choosing the text: the stored file, its text column and any part of it."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import Part, TextInfo, Workspace
from w2v_core.ui import state
from w2v_core.ui.actions import button
from w2v_core.ui.part_picker import carry_part_over, choose_part, split_button
from w2v_core.ui.settings_form import change, chosen_values
from w2v_core.ui.text import literal

SAMPLE = "sample"  # its key
_CLEANING = ("tokens", "language", "keep_case", "lemmas", "phrases")


@dataclass(frozen=True)
class ChosenText:
    text: TextInfo
    column: str
    replaced: bool  # the text that had been chosen is gone, and this one stands in


def choose_text(workspace: Workspace, notices: DeltaGenerator) -> ChosenText:
    state.restore_choices()
    row = st.container(horizontal=True, vertical_alignment="bottom")
    listed = api.list_texts(workspace=workspace, on_problem=lambda problem: _warn(notices, problem))
    texts, labels, wanted = {text.key: text for text in listed}, dict[str, str](), state.remembered("text")
    for key, text in texts.items():
        labels[key] = f"{text.name} ({key[:6]})" if text.name in labels.values() else text.name
    with row:
        key = state.select("Text", "text", labels | {SAMPLE: "Sample: State of the Union addresses"})
        with st.spinner("Reading the sample"):
            text = texts.get(key) or api.sample_text(workspace=workspace)
        column_key = _column_key(text)
        wanted_column = state.remembered(column_key)
        column = state.select("Text column", column_key, {name: name for name in text.columns}, text.text_column)
    if replaced := wanted not in (None, key):
        _warn(notices, f"The text that was chosen is no longer here, so this shows {text.name}.")
    if wanted_column not in (None, column):
        _warn(notices, f'{text.name} has no column "{str(wanted_column)[:100]}", so this shows "{column}".')
    if st.session_state.get("last_text", key) != key:
        change(tokens=None, language=None)  # those were chosen for the other text
    st.session_state["last_text"] = key
    state.keep("text", column_key)
    return ChosenText(text, column, replaced)


def carry_choices_over(before: TextInfo, after: TextInfo) -> None:
    """Choose a file as it was read again, and keep the column, the part and the cleaning that were chosen for it."""
    if before.used.sheet == after.used.sheet and len(before.columns) == len(after.columns):
        new_names = dict(zip(before.columns, after.columns, strict=True))  # an encoding or a header renames them
    else:
        new_names = {name: name for name in before.columns if name in after.columns}
    if column := new_names.get(state.remembered(_column_key(before)) or ""):
        state.remember(_column_key(after), column)
    carry_part_over(before, after, new_names)
    state.remember("text", after.key)
    st.session_state["last_text"] = after.key


def _column_key(text: TextInfo) -> str:
    return f"column_{text.key[:6]}"


def choose_documents(chosen: ChosenText) -> Part | None:
    """Draws the controls for a part and for a split."""
    text, column = chosen.text, chosen.column
    cleaning = {name: value for name, value in chosen_values().items() if name in _CLEANING}
    try:
        with st.spinner("Cleaning the text and counting its words"):
            whole = api.count_documents(text, column, None, cleaning)
    except api.CodesError as error:  # the form is not drawn without a corpus, so the way out is offered here
        st.info(literal(error.message), icon=":material/info:")
        button("Make each of them a word", type="primary", on_click=lambda: change(tokens=api.Tokens.AS_IS.value))
        st.stop()
    except api.UserError:
        if cleaning:
            button("Reset the cleaning", on_click=lambda: change(**dict.fromkeys(cleaning)))
        raise
    with st.container(horizontal=True, vertical_alignment="center"):
        part = choose_part(text, column)
        split_button(text, column, part)
    if part:
        with st.spinner("Picking out the documents"):
            documents = api.count_documents(text, column, part, cleaning)
        only = f"Only {part.column} {part}: {documents:,} of {whole:,} documents."
        st.markdown(f":primary[:material/filter_alt:] {literal(only)}")
    return part


def _warn(place: DeltaGenerator, text: str) -> None:
    place.warning(literal(text), icon=":material/warning:")
