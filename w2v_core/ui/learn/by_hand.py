"""Lesson 3: the network, one step at a time."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.api import Workspace
from w2v_core.api.lessons import CORPUS, MOST_WORDS, Example, Network, Step, replay
from w2v_core.errors import UserError
from w2v_core.formatting import counted
from w2v_core.ui import charts, colours, figures, screen, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.learn.common import say
from w2v_core.ui.learn.diagram import diagram
from w2v_core.ui.learn.heat import heat_map
from w2v_core.ui.text import literal

Moves = list[tuple[Sequence[Example], float]]

_MOST_MOVES = 300
_RUN = 10


def show(workspace: Workspace) -> None:
    intro, controls = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with controls:
        cbow = state.view("architecture", {"skipgram": "Skip-gram", "cbow": "CBOW"}, "Architecture") == "cbow"
        with st.popover("Change", icon=":material/edit:"):
            corpus = state.typed_lines(f"Corpus, of up to {MOST_WORDS} different words", "toy", CORPUS, height=110)
            choices = st.container()
    start = Network.of(corpus)
    if st.session_state.setdefault("toy_words", start.words) != start.words:  # the example was of another corpus
        st.session_state["toy_words"] = start.words
        state.forget("given", "context", "target")
    with choices:
        example = _choose_example(start, cbow=cbow)
        rate = st.slider(
            "Learning rate", 0.05, 1.0, 0.5, 0.05, key="rate", bind="query-params", persist_state="session"
        )
    if not example.given:
        raise UserError("The network has no input. Under Change, choose at least one given word.")
    if st.session_state.get("toy_task") != (start.sentences, cbow):
        st.session_state.update(toy_task=(start.sentences, cbow), toy_moves=[])
    moves: Moves = st.session_state["toy_moves"]
    with controls:
        _buttons(moves, example, start.examples(cbow=cbow), rate)
        view = state.view("part", {"diagram": "Diagram", "weights": "Weights"})

    networks = replay(start, moves)
    step = networks[-1].step(example, rate)
    given = " and ".join(f"**{literal(word)}**" for word in example.given)
    sheet.about(f"The network after {counted(len(moves), 'step')}")
    with intro:
        how = "Their rows of the one WI are averaged" if cbow else "The input picks one row of WI, the word's vector"
        say(
            f"Given {given}, predict **{literal(example.target)}**. {how}. WO turns that into a score for every word, "
            "and the softmax turns scores into probabilities. Each step moves the weights a little against the error."
        )
    if view == "weights":
        _weights(step)
        say(f"After {len(moves)} steps. The next makes **new = old − {rate:g} × gradient**.", "rule")
        return
    picture, progress = st.columns([11, 5], gap="medium")
    with picture:
        with sheet.opened():  # a pin gets the figure, and not this
            tables.show(diagram(step, in_halves=screen.on_a_phone()), "network")
        sheet.keep_figure("One pass through the network", lambda: diagram(step))
    with progress:
        _progress(networks, example, step)
    if moves and len(everything := moves[-1][0]) > 1:
        first, now = (np.mean([one.step(e, 0).losses.sum() for e in everything]) for one in (start, networks[-1]))
        st.markdown(
            f"Over all {len(everything)} examples, the mean loss has gone from {first:.2f} to **{now:.2f}**. This one "
            "example may do worse: its word must share the probability with all its other contexts."
        )


def _choose_example(network: Network, *, cbow: bool) -> Example:
    usual = Example(("cat", "tree") if cbow else ("cat",), "climbed")
    if not {*usual.given, usual.target} <= set(network.words):
        usual = network.examples(cbow=cbow)[0]
    words = {word: word for word in network.words}
    if cbow:
        given = state.some("Given", "context", network.words, len(words), sorted(set(usual.given)))
    else:
        given = [state.select("Given", "given", words, usual.given[0])]
    return Example(tuple(given), state.select("Predict", "target", words, usual.target))


def _buttons(moves: Moves, example: Example, everything: list[Example], rate: float) -> None:
    def add(examples: list[Example], times: int, pace: float) -> None:
        moves.extend([(examples, pace)] * min(times, _MOST_MOVES - len(moves)))

    def back() -> None:
        del moves[-1:]

    full = len(moves) >= _MOST_MOVES
    button("Undo", icon=":material/undo:", disabled=not moves, on_click=back)
    button("Step", type="primary", icon=":material/redo:", disabled=full, on_click=add, args=([example], 1, rate))
    button(f"Run {_RUN}", disabled=full, on_click=add, args=([example], _RUN, rate))
    about = f"{_RUN} passes over all {len(everything)} examples, at a fifth of the rate. Each counts as one step."
    button("Run the corpus", disabled=full, on_click=add, args=(everything, _RUN, rate / 5), help=about)
    button("Reset", disabled=not moves, on_click=moves.clear)


def _progress(networks: list[Network], example: Example, step: Step) -> None:
    say(f"Step {len(networks) - 1}: probability **{step.probability:.3f}**, loss {step.losses.sum():.2f}", "progress")
    rising = [[at, round(network.step(example, 0).probability, 4)] for at, network in enumerate(networks)]
    charts.show(
        {
            "grid": {"left": 0, "right": 8, "top": 8, "bottom": 0},
            "xAxis": {"type": "value", "max": max(_RUN, len(networks) - 1), "minInterval": 1},
            "yAxis": {"type": "value", "min": 0, "max": 1, "interval": 0.5},
            "series": [{"type": "line", "data": rising, "color": colours.RED, "symbolSize": 6}],
        },
        "The wanted word's probability at each step",
        "rising",
        120,
    )
    paths = np.array([network.wi[:, :2] for network in networks])
    fills = [colours.ORANGE if used else colours.BLUE for used in step.given]
    figure = figures.word_figure(step.before.words, paths[-1], (250, 190), around=paths.reshape(-1, 2), color=fills)
    x, y = np.pad(paths, ((0, 1), (0, 0), (0, 0)), constant_values=np.nan).transpose(1, 0, 2).reshape(-1, 2).T
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": colours.GREY}, showlegend=False, hoverinfo="skip")
    with st.container(gap=None):
        figures.show(figure, "The words, by the first two numbers of their vectors", "toy_map")
        st.caption("Each word, by its first two numbers in WI")


def _weights(step: Step) -> None:
    words = step.before.words
    blank = words if screen.on_a_phone() else [""] * len(words)  # on a phone, each has a row to itself
    reach = max(np.abs(step.before.wi).max(), np.abs(step.before.wo).max())
    for cell, name, before, gradient, after, used in zip(
        st.columns([10, 11], gap="small"),
        ("WI", "WO"),
        (step.before.wi, step.before.wo.T),
        (step.to_wi, step.to_wo.T),
        (step.after.wi, step.after.wo.T),
        (np.flatnonzero(step.given).tolist(), [step.target]),
        strict=True,
    ):
        maps = [
            heat_map(name, before, words, reach, used),
            heat_map("gradient", gradient, blank, reach, used),
            heat_map(f"new {name}", after, blank, reach, used),
        ]
        if name == "WO":
            maps.insert(1, heat_map("error", step.errors[:, None], blank, 1, used))
        with cell:
            sheet.html(f'<div class="w2v-heats">{"".join(maps)}</div>')
        if name == "WI":
            cell.markdown(f"{len(words)} × 3. Only the given rows have a gradient: their share of WO × error.")
        else:
            cell.markdown(f"3 × {len(words)}, drawn on its side. **Every** word has one: its error × hidden.")
