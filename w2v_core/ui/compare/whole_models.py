"""Two models as wholes: what they share, and the words that they use most and least alike."""

from typing import Any

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import ComparedModels, ModelInfo, Overlap
from w2v_core.formatting import effect
from w2v_core.ui import charts, colours, sheet, state, tables
from w2v_core.ui.compare.seed_panel import seed_panel
from w2v_core.ui.text import literal

_SHOWN = 13
_STEPS = (50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def show(pair: list[ModelInfo]) -> None:
    with st.spinner("Matching the two vocabularies"):
        shared = api.shared_words(pair[0], pair[1], at_least=3)
    sheet.about("Two models as wholes", *pair)
    summary, lists = st.columns([1, 2], gap="large")
    with summary:
        _coverage(pair, shared)
        usual, most = shared.usual, shared.most
        count = st.select_slider(
            "Most frequent words",
            sorted({*(step for step in _STEPS if step < most), usual // 2, usual, most}),
            usual,
            format_func="{:,}".format,
            key="frequent",
            bind="query-params",
            help="Neighbours are drawn from among these too. Stop words are not listed.",
        )
        names = st.toggle("Include names", key="names", bind="query-params", help="Words often written with a capital.")
        with st.spinner("Finding every word's neighbours in both models", show_time=True):
            found = api.compare_models(pair[0], pair[1], _SHOWN, words=count, names=names)
        _distribution(found)
    with lists:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            alike = state.view("end", {"different": "Used least alike", "alike": "Used most alike"}, "Order") == "alike"

            def every_word() -> list[dict[str, Any]]:
                whole = api.compare_models(pair[0], pair[1], found.compared_words, words=count, names=names)
                columns = {side: f"near in {model.name}" for side, model in zip("ab", pair, strict=True)}
                rows = whole.most_alike if alike else whole.most_different
                return [{columns.get(key, key): value for key, value in row.items()} for row in rows]

            tables.csv_button("overlaps", every_word)
        _words(pair, found, found.most_alike if alike else found.most_different)
        seed_panel(pair)


def _coverage(pair: list[ModelInfo], shared: api.Shared) -> None:
    parts = [
        f"{words:.0%} of those in {literal(model.name)}" + (f" ({text:.0%} of its text)" if text else "")
        for model, (words, text) in zip(pair, shared.coverage, strict=True)
    ]
    sheet.say(f"**{shared.words:,} words are in both models**: {parts[0]}, and {parts[1]}.")


def _distribution(found: ComparedModels) -> None:
    def series(name: str, overlaps: np.ndarray, colour: str) -> dict[str, Any]:
        counts = np.bincount(np.rint(overlaps * found.neighbours).astype(int), minlength=found.neighbours + 1)
        return {"name": name, "type": "bar", "data": counts.tolist(), "color": colour, "barGap": "-100%"}

    bars = [series("These two models", found.overlaps, colours.BLUE)]
    note = (
        f"The {found.compared_words:,} listed keep **{found.mean_overlap:.0%} of their {found.neighbours} neighbours**."
    )
    if (noise := found.seed_overlaps) is not None:
        bars.append(series("Other seeds", noise, colours.GREY) | {"itemStyle": {"opacity": 0.6}})
        note += f" Between other seeds of one model they keep {noise.mean():.0%}."
    if found.tested is None:
        note += " Lists differ by luck too, so this is a ranking and no test."
    else:
        note += f" Tested on {found.tested_on}, **{found.found:,} of {found.tested:,} are used differently**."
    charts.show(
        {
            "legend": {"show": len(bars) > 1, "top": 0},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 8, "top": 28, "bottom": 0},
            "xAxis": {
                "type": "category",
                "data": list(range(found.neighbours + 1)),
                "name": f"Neighbours in common, of {found.neighbours}",
                "nameLocation": "middle",
                "axisLabel": {"interval": 9 if found.neighbours > 20 else 0},
            },
            "yAxis": {"type": "value", "name": "Words", "nameLocation": "middle", "splitNumber": 3},
            "series": bars,
        },
        "How many words have each number of neighbours in common",
        "overlaps",
        210,
    )
    sheet.say(note)


def _words(pair: list[ModelInfo], found: ComparedModels, rows: list[Overlap]) -> None:
    noise, tested = found.seed_overlaps is not None, found.tested is not None

    def open_word(word: str) -> None:
        state.remember("word", word)
        state.remember("view", "word")

    cells = [
        [
            tables.button(row.word, link=True),
            tables.number(row.overlap, ".0%"),
            *([tables.number(row.noise_overlap, ".0%", faint=True)] if noise else []),
            _verdict(row) if tested else tables.number(row.percentile, ".0%", faint=True),
            tables.text(", ".join(row.a[:3])),
            tables.text(", ".join(row.b[:3])),
        ]
        for row in rows
    ]
    header = [
        "Word",
        "Overlap",
        *["Seeds"] * noise,
        "Use differs by" if tested else "Percentile",
        *(f"In {model.name}" for model in pair),
    ]
    widths = ["7em", "4.2em", *["4.2em"] * noise, "6em", "", ""]
    tables.show(tables.table(cells, widths, header, stacks=True), "ranked_words", word=open_word)
    if not tested:
        sheet.caption("Percentile: the share of the words about as frequent that have a lower overlap.")


def _verdict(row: Overlap) -> tables.Cell:
    if row.beyond_noise:
        return tables.Cell(effect(row.effect), "w2v-number")
    return tables.Cell("too rare" if row.beyond_noise is None else "not shown", "w2v-number w2v-faint")
