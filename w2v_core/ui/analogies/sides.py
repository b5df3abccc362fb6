"""Two models side by side."""

from collections.abc import Callable, Iterator, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core.ui import colours
from w2v_core.ui.model_picker import opened
from w2v_core.workspace.entry import Entry

MOST_WORDS = 100  # in a typed list


def sides(entries: Sequence[Entry]) -> Iterator[tuple[Entry, DeltaGenerator, str]]:
    """Each model with its column and its colour."""
    return zip(entries, st.columns(2, gap="large"), colours.SIDES, strict=False)


def any_knows(entries: Sequence[Entry]) -> Callable[[str], bool]:
    return lambda word: any(opened(entry).rows.any_case(word) for entry in entries)
