"""Two models side by side."""

from collections.abc import Iterable, Iterator, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.formatting import some_of
from w2v_core.ui import colours
from w2v_core.ui.text import literal


def sides(models: Sequence[ModelInfo]) -> Iterator[tuple[ModelInfo, DeltaGenerator, str]]:
    """Each model with its column and its colour."""
    return zip(models, st.columns(2, gap="large"), colours.SIDES, strict=False)


def case_hint(model: ModelInfo, forms: Iterable[str], models: Sequence[ModelInfo]) -> dict[str, str]:
    """Say where a word was taken as typed, though the other model's text mostly writes it with a capital."""
    others = [other for other in models if other is not model]
    if usual := api.usual_spellings(model, forms, beside=others):
        both = f"{model.name} has both {some_of(list(usual), 5)} and {some_of(list(usual.values()), 5)}"
        st.caption(literal(f"{both}, and took what you typed. The text of {others[0].name} mostly has the capital."))
    return usual
