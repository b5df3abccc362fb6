"""Which words a map draws, and how."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from w2v_core import api
from w2v_core.api import MOST_MAPPED, MOST_REGIONS, ModelInfo
from w2v_core.ui import listing, state
from w2v_core.ui.text import note

_SOURCES = {"frequent": "Most frequent", "around": "Neighbourhoods", "list": "My own list"}

Options = dict[str, Any]  # of `api.map`


@dataclass(frozen=True)
class Style:
    maps: list[Options]
    by_region: bool  # else by frequency


def choose_words(model: ModelInfo) -> tuple[list[str], str]:
    """The words, and a sentence that says which they are."""
    source, remarks = state.view("source_of_words", _SOURCES, "Words"), list[str]()
    if source == "frequent":
        count = st.slider("Words", 10, MOST_MAPPED, 300, step=10, key="words", bind="query-params")
        stop_words = st.toggle("Include stop words", key="stop_words", bind="query-params", help="Such as the and of.")
        words = api.frequent_words(model, count, stop_words=stop_words, **listing.chosen())
        left_out = [] if stop_words else ["stop words"]
        if listing.chosen()["hide_names"]:
            left_out.append("names")
        without = f", without {' or '.join(left_out)}" if left_out else ""
        return words, f"The {len(words):,} most frequent words{without}."
    if source == "around":
        typed = state.typed("Around these words", "around", ", ".join(api.examples(model).words))
        each = st.slider("Neighbours of each", 3, 100, 20, key="each", bind="query-params")
        words = api.neighbourhoods(model, typed, each, **listing.chosen(), on_note=remarks.append)
        return words, " ".join([f"The {each} nearest to {', '.join(api.look_up_all(model, typed))}.", *remarks])
    pasted = state.typed_lines("Words, with commas, spaces or line breaks between", "listed", "", height=160)
    words = api.look_up_all(model, pasted, most=MOST_MAPPED, on_note=note)
    return words, f"The {len(words):,} of your words that the model has."


def choose_method() -> Options:
    method = state.view("method", {"tsne": "t-SNE", "pca": "PCA", "pca3": "PCA in 3D"}, "Method")
    return {"method": "pca", "dims": 3} if method == "pca3" else {"method": method, "dims": 2}


def choose_style(first: Options) -> Style:
    colourings = {"cluster": "Colour by cluster", "frequency": "By frequency"}
    if by_region := state.view("dots", colourings, "Colour") == "cluster":
        first = first | {
            "regions": st.slider("Clusters", 1, MOST_REGIONS, MOST_REGIONS, key="clusters", bind="query-params")
        }
    if first["method"] == "pca":
        return Style([first], by_region)
    about = "Roughly how many neighbours t-SNE tries to keep near each word."
    first = first | {
        "seed": 0,
        "perplexity": st.slider("Perplexity", 2, 100, 30, key="perplexity", bind="query-params", help=about),
    }
    second = state.select(
        "A second map beside it", "second", {"none": "None", "seed": "Another seed", "perplexity": "Another perplexity"}
    )
    if second == "seed":
        return Style(
            [first, first | {"seed": st.slider("Its seed", 1, 20, key="seed", bind="query-params")}], by_region
        )
    if second == "perplexity":
        other = st.slider("Its perplexity", 2, 100, 5, key="perplexity2", bind="query-params")
        return Style([first, first | {"perplexity": other}], by_region)
    return Style([first], by_region)
