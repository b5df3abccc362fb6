"""How does my model differ from another?"""

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.neighbours import nearest, shared_words
from w2v_core.ui import state
from w2v_core.ui.model_picker import choose_model, opened, usable_models
from w2v_core.ui.word_view import found_word, neighbour_list, vector_strip

workspace = state.workspace()
heading = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
heading.title("Compare")
entries = usable_models(workspace)

left, right = st.columns(2, gap="large")
with left:
    first = choose_model(entries)
sides = [(left, first)]
with right:
    others = [entry for entry in entries if entry is not first]
    if others:
        pretrained = next((entry.name for entry in others if entry.kind == "pretrained"), None)
        sides.append((right, choose_model(others, "Compared with", "other", pretrained)))
    else:
        st.space()
        st.info("A comparison needs a second model.", icon=":material/info:")
        state.link("models", "Import GoogleNews")
        state.link("train", "Train another with different settings")

with heading:
    text = state.typed("Word", "word", example_words(opened(first).words)[0])
    count = st.slider("Neighbours", 5, 30, 10, key="k", bind="query-params")

found = []
for side, (cell, entry) in enumerate(sides):
    with cell:
        if word := found_word(workspace, entry, text, input_key="word", place=f"side{side}_"):
            found.append((cell, opened(entry), word, nearest(opened(entry), word, count)))

shared = shared_words(found[0][3], found[1][3]) if len(found) == 2 else set()
for side, (cell, model, word, neighbours) in enumerate(found):
    with cell:
        neighbour_list(word, neighbours, shared)
        with st.container(gap="xxsmall"):
            vector_strip(model[word], f"strip_{side}")

if not text.strip():
    st.info("Type a word to see its neighbours.", icon=":material/search:")
elif len(found) == 2:
    st.markdown(
        f"**{len(shared)} of {count} neighbours {'is' if len(shared) == 1 else 'are'} in both lists.** The numbers are "
        "cosines. Each model has its own scale and its own axes, so compare the words and their order."
    )
