"""Two models as wholes: what they share, and the words that they use most and least alike."""

from typing import Any

import numpy as np
import streamlit as st

from w2v_core.analysis.model_comparison import MOST_WORDS, ModelComparison, usual_word_count
from w2v_core.ui import colours, state, tables
from w2v_core.ui.compare.pair import Pair
from w2v_core.ui.compare.seed_panel import seed_panel
from w2v_core.ui.text import literal

_SHOWN = 13
_STEPS = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, MOST_WORDS)


def show(pair: Pair) -> None:
    shared = pair.shared
    shared.require(3)
    summary, lists = st.columns([1, 2], gap="large")
    with summary:
        _coverage(pair)
        usual, most = usual_word_count(shared), min(len(shared), MOST_WORDS)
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
        found = pair.compared(count, names=names)
        _distribution(found, pair.chance.name)
    with lists:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            end = state.view("end", {"different": "Used least alike", "alike": "Used most alike"}, "Order")
            order = found.most_different() if end == "different" else found.most_alike()
            columns = {side: f"near in {name}" for side, name in zip("ab", pair.names, strict=True)}
            tables.csv_button("overlaps", lambda: _named(found.rows(shared, order), names=columns))
        _words(pair, found.rows(shared, order[:_SHOWN], shown=3), noise=found.noise is not None)
        seed_panel(pair.workspace, pair.entries)


def _named(rows: list[dict[str, Any]], names: dict[str, str]) -> list[dict[str, Any]]:
    return [{names.get(key, key): value for key, value in row.items()} for row in rows]


def _coverage(pair: Pair) -> None:
    parts = []
    for side, name in enumerate(pair.names):
        words, text = pair.shared.coverage(side)
        parts.append(f"{words:.0%} of those in {literal(name)}" + (f" ({text:.0%} of its text)" if text else ""))
    st.markdown(f"**{len(pair.shared):,} words are in both models**: {parts[0]}, and {parts[1]}.")


def _distribution(found: ModelComparison, chance: str) -> None:
    def series(name: str, overlaps: np.ndarray, colour: str) -> dict[str, Any]:
        counts = np.bincount(np.rint(overlaps * found.k).astype(int), minlength=found.k + 1)
        return {"name": name, "type": "bar", "data": counts.tolist(), "color": colour, "barGap": "-100%"}

    bars = [series("These two models", found.overlaps, colours.BLUE)]
    note = f"The {len(found.places):,} listed keep **{found.overlaps.mean():.0%} of their {found.k} neighbours**."
    if (noise := found.noise) is not None:
        bars.append(series(chance.capitalize(), noise.expected, colours.GREY) | {"itemStyle": {"opacity": 0.6}})
        beyond = (found.overlaps < noise.floor).sum()
        note += f" Between {chance} they keep {noise.expected.mean():.0%}. Words that differ beyond that: {beyond:,}."
    st.echarts_chart(
        {
            "animation": False,
            "legend": {"show": len(bars) > 1, "top": 0},
            "tooltip": {"trigger": "axis", "confine": True},
            "grid": {"left": 0, "right": 8, "top": 28, "bottom": 0},
            "xAxis": {
                "type": "category",
                "data": list(range(found.k + 1)),
                "name": f"Neighbours in common, of {found.k}",
                "nameLocation": "middle",
                "axisLabel": {"interval": 9 if found.k > 20 else 0},
            },
            "yAxis": {"type": "value", "name": "Words", "nameLocation": "middle", "splitNumber": 3},
            "series": bars,
        },
        height=210,
        key="overlaps",
        alt="How many words have each number of neighbours in common",
    )
    st.markdown(note)


def _words(pair: Pair, rows: list[dict[str, Any]], *, noise: bool) -> None:
    def open_word(word: str) -> None:
        state.remember("word", word)
        state.remember("view", "word")

    cells = [
        [
            tables.button(row["word"], link=True),
            tables.number(row["overlap"], ".0%"),
            *([tables.number(row["noise_overlap"], ".0%", faint=True)] if noise else []),
            *([tables.text("yes" if row["beyond_noise"] else "unclear", faint=True)] if noise else []),
            tables.text(", ".join(row["a"])),
            tables.text(", ".join(row["b"])),
        ]
        for row in rows
    ]
    header = [
        "Word",
        "Overlap",
        *(["Random" if pair.chance.shuffled else "Seeds", "Differs?"] if noise else []),
        *(f"In {n}" for n in pair.names),
    ]
    widths = ["7em", "4.2em", *(["4.2em", "4.4em"] if noise else []), "", ""]
    tables.show(tables.table(cells, widths, header), "ranked_words", word=open_word)
