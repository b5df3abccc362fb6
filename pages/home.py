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
    from w2v_core.ui.train.start import start_on_sample

    with errors_shown():
        start_on_sample(state.workspace())
        state.go_to("train")

steps = {
    "learn": ("Learn", "Six short lessons, from one-hot vectors to a training step that you can follow by hand."),
    "data": ("Data", "Bring the Wikipedia movie plots or your own text, and see what cleaning does to it."),
    "train": ("Train", "Tune the settings, then watch the loss fall and the neighbours take shape."),
    "map": ("Map", "Walk from word to word, ask why they are close, and replay the training."),
    "words": ("Words", "See a word's senses and its history, read its every passage, and find documents about it."),
    "groups": ("Groups", "Test which words two groups of documents use differently: early and late, or two authors."),
    "compare": ("Compare", "Find the words that your text uses least like the news does."),
    "analogies": ("Analogies", "Try king − man + woman, lay words along axes, and measure bias."),
}
with st.grid(4):
    for name, (title, what) in steps.items():
        with st.card(title):
            st.markdown(what)
            st.space("stretch")
            state.link(name, f"Open {title}")
