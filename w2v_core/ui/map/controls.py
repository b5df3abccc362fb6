"""Which words a map draws, and how."""

from dataclasses import dataclass, replace

import streamlit as st

from w2v_core.analysis.clusters import MOST_CLUSTERS
from w2v_core.analysis.examples import example_words
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.projection import MOST_WORDS, Method, frequent_words, neighbourhoods
from w2v_core.ui import state
from w2v_core.ui.model_picker import opened
from w2v_core.ui.word_view import known_forms
from w2v_core.workspace.entry import Entry

_SOURCES = {"frequent": "Most frequent", "around": "Neighbourhoods", "list": "My own list"}
_MOST_SEEDS = 30


@dataclass(frozen=True)
class Style:
    methods: list[Method]  # one for each map
    clusters: int | None  # None to colour by frequency


def choose_words(entry: Entry) -> tuple[list[str], str]:
    """The words, and a sentence that says which they are."""
    model, source = opened(entry), state.view("source_of_words", _SOURCES, "Words")
    if source == "frequent":
        count = st.slider("Words", 10, MOST_WORDS, 300, step=10, key="words", bind="query-params")
        stop_words = st.toggle("Include stop words", key="stop_words", bind="query-params", help="Such as the and of.")
        words = frequent_words(model, count, stop_words=stop_words)
        return words, f"The {len(words):,} most frequent words{'' if stop_words else ', without stop words'}."
    if source == "around":
        typed = state.typed("Around these words", "around", ", ".join(example_words(model.words, 4)))
        each = st.slider("Neighbours of each", 3, 100, 20, key="each", bind="query-params")
        seeds = known_forms(entry, wanted := typed_list(typed, _MOST_SEEDS))
        unknown = f" The model lacks {len(wanted) - len(seeds)} of yours." * (len(seeds) < len(wanted))
        words = neighbourhoods(model, seeds, each)
        return words, f"The {each} nearest to {', '.join(seeds)}.{unknown}"
    pasted = state.typed_lines("Words, with commas or line breaks between", "listed", "", height=160)
    wanted = typed_list(pasted, MOST_WORDS)
    words = known_forms(entry, wanted)
    return words, f"The {len(words):,} of your {len(wanted):,} words that the model has."


def choose_method() -> Method:
    name = state.view("method", {"tsne": "t-SNE", "pca": "PCA"}, "Method")
    return Method(name, int(state.view("dims", {"2": "2D", "3": "3D"}, "Dimensions")))


def choose_style(method: Method) -> Style:
    clusters = None
    if state.view("colour", {"cluster": "Colour by cluster", "frequency": "By frequency"}, "Colour") == "cluster":
        clusters = st.slider("Clusters", 1, MOST_CLUSTERS, MOST_CLUSTERS, key="clusters", bind="query-params")
    if method.name == "pca":
        return Style([method], clusters)
    about = "Roughly how many neighbours t-SNE tries to keep near each word."
    method = replace(
        method, perplexity=st.slider("Perplexity", 2, 100, 30, key="perplexity", bind="query-params", help=about)
    )
    second = state.select(
        "A second map beside it", "second", {"none": "None", "seed": "Another seed", "perplexity": "Another perplexity"}
    )
    if second == "seed":
        return Style(
            [method, replace(method, seed=st.slider("Its seed", 1, 20, key="seed", bind="query-params"))], clusters
        )
    if second == "perplexity":
        other = st.slider("Its perplexity", 2, 100, 5, key="perplexity2", bind="query-params")
        return Style([method, replace(method, perplexity=other)], clusters)
    return Style([method], clusters)
