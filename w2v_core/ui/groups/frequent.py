"""The words that one group simply has more often."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core.api import Difference, ModelInfo
from w2v_core.formatting import rate
from w2v_core.ui import keys, sheet, tables
from w2v_core.ui.groups.choice import Chosen, against, names_switch, other_differences, surveyed, titles
from w2v_core.ui.groups.used import passages_dialog
from w2v_core.ui.text import literal

_SHOWN = 12
_LARGEST_RATIO = 100
_HOW = (
    "Documents are the trials, so a word that one of them repeats counts little. The false discovery rate is held at "
    "5%. The ratio allows for the column that is held fixed; the frequencies don't."
)


def show(model: ModelInfo, chosen: Chosen, bar: DeltaGenerator) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        summary, names = st.container(key=keys.box("summary")), names_switch()
    found = surveyed(model, chosen, k=_SHOWN, names=names)
    sheet.about(f"More frequent words: {against(found.groups)}", model)
    with bar:
        tables.csv_button("differences", found.rows)
    if not any([*found.more_frequent, *found.more_frequent_and_different]):
        sheet.say("**No word shows as more frequent** in either group.", summary, _HOW)
        return
    sheet.say(
        "**These words are more frequent in one group.** Those whose use differs too are named underneath.",
        summary,
        _HOW,
    )
    other_differences(found)
    for side, (cell, title) in enumerate(zip(st.columns(2, gap="large"), titles(found.groups), strict=True)):
        with cell:
            tables.heading(*title)
            rows = [_row(one, side) for one in found.more_frequent[side]]
            markup = tables.table(rows, ["", "5em", "4.6em", "4.7em"], ["Word", "Ratio", "Per million", "In the other"])
            tables.show(markup, f"frequent_{side}", word=partial(passages_dialog, model, chosen))
            if also := found.more_frequent_and_different[side]:
                sheet.caption(f"More frequent, and used differently too: {literal(', '.join(also))}")


def _row(one: Difference, side: int) -> list[tables.Cell]:
    ratio = (one.frequency_ratio or 1) ** (2 * side - 1)
    shown = f"over {_LARGEST_RATIO}" if ratio > _LARGEST_RATIO else f"{ratio:.{ratio < 10:d}f}"
    return [
        tables.button(one.word, link=True),
        tables.Cell(f"{shown} ×" if one.counts[1 - side] else "only here", "w2v-number"),
        *(tables.Cell(rate(one.per_million[at]), "w2v-number w2v-faint") for at in (side, 1 - side)),
    ]
