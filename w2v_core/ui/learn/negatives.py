"""Lesson 4: why negative sampling, which words are drawn, and the real code."""

from collections import Counter

import numpy as np
import streamlit as st

from w2v_core.api import Workspace
from w2v_core.api.lessons import CORPUS, Example, Material, Network, noise_chances, source_of
from w2v_core.ui import state, tables
from w2v_core.ui.learn.common import draw_again, material, say, say_source
from w2v_core.ui.learn.heat import signed

_THRESHOLDS = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.0)


def show(workspace: Workspace) -> None:
    view = state.view("topic", {"step": "The step", "chances": "Which words", "code": "The code"})
    if view == "code":
        say("The model that the **textbook** engine trains, read from its file. Its last line is the loss.")
        st.code(source_of("Word2Vec"), "python", wrap_lines=True)
        st.code(source_of("step"), "python", wrap_lines=True)
    else:
        (_step if view == "step" else _chances)(material(workspace))


def _step(at_hand: Material) -> None:
    say(
        "The softmax scores every word at every step. Negative sampling asks a cheaper question, of the true word and "
        "a few random ones: **was this pair really in the text?** Here is *cat* to *climbed* again."
    )
    left, right = st.columns([3, 2], gap="large")
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.slider("Negatives", 1, 6, 3, key="drawn", bind="query-params")
        draw = draw_again()
    network, example = Network.of(CORPUS), Example(("cat",), "climbed")
    counts = Counter(
        word for sentence in network.sentences for word in sentence if word not in (*example.given, example.target)
    )
    chances = noise_chances(np.array(list(counts.values())), 0.75)
    negatives = np.random.default_rng(draw).choice(list(counts), count, replace=False, p=chances).tolist()
    step = network.step(example, 0, negatives)
    rows = [network.words.index(word) for word in [example.target, *negatives]]
    with left:
        terms = " + ".join(f"{step.losses[at]:.2f}" for at in rows)
        formula = r"\text{loss} = -\log\sigma(h \cdot w_\text{true}) - \sum_\text{negatives}\log\sigma(-h \cdot w)"
        say(f"${formula}$  \n$= {terms} = {step.losses.sum():.2f}$", "formula")  # inline, so that it can wrap
        cells = [
            [
                tables.text(network.words[at]),
                tables.number(at == step.target, "d"),
                *(
                    tables.Cell(signed(x[at], 3), "w2v-number")
                    for x in (step.scores, step.probabilities, step.errors, step.losses)
                ),
            ]
            for at in rows
        ]
        st.html(tables.table(cells, [""] * 6, ["Word", "Wanted", "Score h·w", "σ(score)", "Error", "Loss"], marked=[0]))
        st.markdown(
            "*h* is the hidden vector, *w* a word's column of WO, and σ squeezes a score into 0 to 1. A negative "
            "may by luck be a real context. In a real vocabulary that is rare enough to ignore."
        )
    with right:
        size, dim = len(at_hand.vocabulary()), at_hand.settings.dim
        costs = {"Softmax": size, "Negative sampling": 1 + count}
        cells = [[tables.text(name), tables.number(n, ",d"), tables.number(n * dim, ",d")] for name, n in costs.items()]
        caption = f"With {size:,} words in {dim} dimensions"
        st.html(tables.table(cells, ["9em", "", ""], ["", "Words scored", "Multiplications"], caption))
        say(f"That is **{size / (1 + count):,.0f} times** less work.", "cost")
        say_source(at_hand, "the cost is that of its vocabulary")


def _chances(at_hand: Material) -> None:
    say(
        "A few words make up most of any text. Left alone, they would be most of the negatives and most of the "
        "examples. Two settings even things out: **move them, and watch the first rows and the last**."
    )
    left, right = st.columns(2, gap="large")
    exponent = left.slider(
        "Negatives are drawn by count to the power", 0.0, 1.0, 0.75, 0.05, key="power", bind="query-params"
    )
    threshold = right.select_slider(
        "Subsampling threshold",
        _THRESHOLDS,
        1e-4,
        format_func=lambda value: f"{value:f}".rstrip("0") if value else "off",
    )
    vocabulary = at_hand.vocabulary(threshold)
    counts, keep = vocabulary.counts, vocabulary.keep_chances
    ranks = np.unique(np.geomspace(1, len(counts), 7).round().astype(int)) - 1
    shares, noise, trained = counts / counts.sum(), noise_chances(counts, exponent), counts * keep / (counts @ keep)

    def table(after: np.ndarray, header: list[str], factors: list[str]) -> str:
        rows = [
            [
                tables.text(vocabulary.words[at]),
                *(tables.number(x[at], ".2%" if x[at] > 1e-3 else ".5%") for x in (shares, after)),
                tables.Cell(factor, "w2v-number"),
            ]
            for at, factor in zip(ranks, factors, strict=True)
        ]
        return tables.table(rows, [""] * 4, ["Word", "Of the text", *header])

    with left:
        st.html(table(noise, ["Of the negatives", "Change"], [f"× {noise[at] / shares[at]:.3g}" for at in ranks]))
        say(
            f"The top ten are {shares[:10].sum():.0%} of the text, and **{noise[:10].sum():.0%}** of the negatives.",
            "noise",
        )
    with right:
        st.html(table(trained, ["Of what is trained", "Kept"], [f"{keep[at]:.1%}" for at in ranks]))
        say(
            f"An epoch keeps **{counts @ keep / counts.sum():.0%}** of the text.",
            "kept",
        )
    say_source(at_hand, "the sliders act on its text")
