"""What is this, and what do I do first?"""

import streamlit as st

from w2v_core.ui import state
from w2v_core.ui.text import errors_shown

st.title("Word2Vec Lab")
st.markdown(
    "##### Word2vec turns each word of a text into a list of numbers, so that words used alike end up close together."
)
st.markdown("Train it on your own text, watch it learn, and set its idea of a word beside that of GoogleNews.")

with st.container(horizontal=True, vertical_alignment="center"):
    clicked = st.button("Train on the sample", type="primary", icon=":material/play_arrow:")
    st.caption("Two million words of State of the Union addresses. It needs no network and no upload.")
if clicked:
    from w2v_core.ui.run_start import start_on_sample

    with errors_shown():
        start_on_sample(state.workspace())
        state.go_to("train")

st.space()
steps = {
    "data": ("Bring text", "Upload the Wikipedia movie plots or any CSV, and see what cleaning does to it."),
    "train": ("Train", "Tune the settings, then watch the loss fall and the neighbours take shape."),
    "map": ("See the space", "Explore a t-SNE map of the words, and find a word's neighbours on it."),
    "compare": ("Compare", "Read one word's neighbours in two models, such as yours and GoogleNews."),
}
for number, (cell, (name, (title, what))) in enumerate(
    zip(st.columns(len(steps)), steps.items(), strict=True), start=1
):
    with cell.card(f"{number}\\. {title}"):
        st.markdown(what)
        st.space("stretch")
        state.link(name, f"Open {name.capitalize()}")
