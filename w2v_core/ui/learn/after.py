"""Lesson 7: what one vector for a word can't do, and what came after word2vec."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Workspace, lessons
from w2v_core.api.lessons import InContext, Need
from w2v_core.ui import charts, colours, quotes, sheet, state, tables, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.learn.common import material, model_of, own_model, say, say_source
from w2v_core.ui.text import errors_shown, literal

_VIEWS = {"one": "One vector", "senses": "One for each sense", "uses": "One for each use"}
_SENTENCES = {
    "cell": "The guard locked the prisoner in a cell.",
    "ring": "He proposed to her with a diamond ring.",
    "right": "Every citizen has the right to vote.",
}


def show(workspace: Workspace) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        view = state.view("vectors", _VIEWS)
    at_hand = material(workspace, Need(tokens=500_000))
    with errors_shown():
        if model := model_of(at_hand):
            example = api.examples(model).with_senses
            with bar, st.container(width=200):
                typed = state.typed("Word", "ambiguous", placeholder=example, label_visibility="collapsed")
            try:
                with st.spinner("Clustering its uses"):
                    found = lessons.in_context(model, typed.strip() or example)
            except api.MissingWordError as missing:
                word_view.explain(missing, "ambiguous")
            else:
                sheet.about(f"{_VIEWS[view]}: {found.word}", model)
                {"one": _one_vector, "senses": _each_sense, "uses": _each_use}[view](model, found)
                if view == "senses" and button("Read their passages on Words", icon=":material/arrow_forward:"):
                    state.go_to("words", word=found.word, about="senses", **own_model(at_hand))
    say_source(at_hand, "this lesson uses its words, if its text is large enough")


def _one_vector(model: ModelInfo, found: InContext) -> None:
    word, several = f"**{literal(found.word)}**", len(found.senses) > 1
    say(
        f"Word2vec gives {word} one vector, whatever the sentence. "
        + (
            f"This text uses it in {len(found.senses)} senses, so that vector is a compromise. **Which sense is each "
            "neighbour from? Is any sense missing?**"
            if several
            else "In this text it shows only one sense. Try a word that has several."
        )
    )
    listed, quoted = st.columns([1, 2], gap="large")
    with listed:
        sheet.html(_list(found.usual_neighbours, f"Nearest to {found.word}"))
    with quoted, st.container(gap=None):
        for passage, colour in zip(found.examples, colours.CLUSTERS, strict=False):
            quotes.show(model, [passage], colour)


def _each_sense(model: ModelInfo, found: InContext) -> None:
    say(
        "The words around a use tell which sense it has. So make a vector from each use's surroundings, and cluster "
        "those, as the Words page does. **Each cluster's mean has neighbours of its own.** "
        "A cluster may be a meaning, or only a style."
    )
    picture, listed = st.columns([2, 3], gap="large")
    with picture:
        _picture(found)
    lists = (
        f"<section>{tables.heading_markup(f'{share:.0%}', 'of uses', colour)}{_list(words)}</section>"
        for share, words, colour in zip(found.shares, found.sense_neighbours, colours.CLUSTERS, strict=False)
    )
    with listed:
        sheet.html(f'<div class="w2v-senses w2v-narrow">{"".join(lists)}</div>')


def _each_use(model: ModelInfo, found: InContext) -> None:
    say(
        "Why stop at clusters? Each dot already is a vector for the word **in one sentence**. That is the idea of "
        "**contextual embeddings**, such as ELMo's and BERT's. Here the surrounding words are mixed by fixed weights. "
        "A transformer learns whom to attend to, in many layers, and starts from a table much like word2vec's."
    )
    picture, asking = st.columns([3, 2], gap="large")
    place = None
    with asking, errors_shown():
        usual = _SENTENCES.get(found.word, "")
        if sentence := state.typed("A sentence with the word", "use", placeholder=usual).strip() or usual:
            sense, place = found.of_sentence(sentence)
            near = literal(", ".join(found.senses[sense].words[:4]))
            tables.heading(found.word, f"in “{sentence}”", colours.CLUSTERS[sense])
            say(
                f"It lies among the uses that stand near **{near}**.",
                "use",
            )
        st.caption("Change the other words, and watch the same word move. Word2vec's own vector never would.")
    with picture:
        _picture(found, place)


def _list(words: list[str], caption: str = "") -> str:
    return tables.table([[tables.text(word)] for word in words], [""], caption=caption)


def _picture(found: InContext, sentence: list[float] | None = None) -> None:
    series = [
        {
            "type": "scatter",
            "name": ", ".join(cluster.words[:2]) or "other",
            "data": points.round(3).tolist(),
            "symbolSize": 7,
        }
        | {"itemStyle": {"color": colour, "opacity": 0.6}}
        for cluster, points, colour in zip(found.senses, found.picture, colours.CLUSTERS, strict=False)
    ]
    if sentence:
        look = {"symbol": "triangle", "symbolSize": 26, "z": 5, "itemStyle": {"color": colours.RED, "opacity": 1}}
        series.append({"type": "scatter", "name": "The sentence", "data": [sentence], **look})
    axis = {"type": "value", "show": False, "scale": True}
    frame = {
        "grid": {"left": 14, "right": 14, "top": 50, "bottom": 14},
        "legend": {"top": 0, "textStyle": {"fontSize": 15}},
        "tooltip": {"show": False},
    }
    charts.show(
        frame | {"xAxis": axis, "yAxis": axis, "series": series},
        f"Uses of {found.word}, by their surroundings",
        "uses",
        330,
    )
