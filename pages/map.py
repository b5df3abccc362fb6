"""What does the space look like?"""

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.neighbours import nearest
from w2v_core.analysis.projection import frequent_words
from w2v_core.ui import map_view, state
from w2v_core.ui.model_picker import choose_model, opened, usable_models
from w2v_core.ui.text import literal
from w2v_core.ui.word_view import found_word

workspace = state.workspace()
controls, canvas = st.columns([1, 4], gap="medium")
controls.title("Map")
entries = usable_models(workspace)

with controls:
    entry = choose_model(entries)
    model = opened(entry)
    search = state.typed("Find a word", "find", placeholder=f"such as {example_words(model.words)[0]}")
    count = st.slider("Words", 10, 2000, 300, step=10, key="words", bind="query-params")
    perplexity = st.slider(
        "Perplexity",
        2,
        100,
        30,
        key="perplexity",
        bind="query-params",
        help="Roughly how many neighbours t-SNE tries to keep near each word.",
    )
    stop_words = st.toggle(
        "Show stop words",
        True,
        key="stop_words",
        bind="query-params",
        help="English function words, such as the and of.",
    )

with canvas:
    word = found_word(workspace, entry, search, input_key="find")
    neighbours = [neighbour.word for neighbour in nearest(model, word)] if word else []
    frequent = frequent_words(model, count, stop_words=stop_words)
    added = [extra for extra in ([word, *neighbours] if word else []) if extra not in frequent]
    projection = map_view.projected(entry, frequent + added, perplexity)
    if word:
        st.markdown(f"Nearest to **{literal(word)}**: {literal(', '.join(neighbours))}")
    map_view.show_map(projection, word, neighbours)

notes = [f"The {len(frequent):,} most frequent words{'' if stop_words else ' that are not stop words'}"]
notes[0] += f", and {len(added)} more for the search." if added else "."
if projection.perplexity < perplexity:
    notes.append(f"Perplexity was lowered to {projection.perplexity:g}, to suit {len(projection.words)} words.")
if len(frequent) > map_view.ALWAYS_LABELLED:
    notes.append("Hover over a dot that has no room for its label.")
controls.caption(" ".join([*notes, "Trust what is close together; in t-SNE, long distances and the axes mean little."]))
