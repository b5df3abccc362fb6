"""Several models on the standard tests."""

from collections.abc import Sequence
from dataclasses import asdict

import streamlit as st

from w2v_core.analysis.evaluation import Result, label_of, scorecard
from w2v_core.ui import tables
from w2v_core.ui.model_picker import opened
from w2v_core.workspace.entry import Entry

_MOST_EXTRA = 3


def show(chosen: Sequence[Entry], entries: Sequence[Entry]) -> None:
    notes, card = st.columns([1, 3], gap="large")
    others = {entry.name: entry for entry in entries if entry not in chosen}
    extra = notes.multiselect("More models", list(others), max_selections=_MOST_EXTRA, key="more", disabled=not others)
    chosen = [*chosen, *(others[name] for name in extra)]
    with card:
        results = _scored([entry.version for entry in chosen], chosen)
        _table(results, [entry.name for entry in chosen])
    with notes:
        tables.csv_button("scorecard", lambda: list(map(asdict, results)))
        st.caption(
            "**WordSim-353** (related words) and **SimLex-999** (words of like meaning): how well the cosines rank "
            "pairs as people do, by Spearman's correlation.\n\n**Analogies**: the share answered right.\n\nAll models "
            "sit the same test: the items whose words they all have. **Coverage** is how much of it each has alone."
        )


@st.cache_data(max_entries=16, show_spinner="Taking the tests", show_time=True)
def _scored(key: object, _entries: Sequence[Entry]) -> list[Result]:
    return scorecard([opened(entry) for entry in _entries])


def _table(results: list[Result], names: list[str]) -> None:
    rows: dict[str, list[tables.Cell]] = {}
    for one in results:
        label = tables.text(("\u2003" if "/" in one.test else "") + label_of(one.test))
        row = rows.setdefault(one.test, [label, tables.Cell(f"{one.items:,} of {one.total:,}", "w2v-number w2v-faint")])
        row += [tables.number(one.score, ".3f"), tables.number(one.coverage, ".0%", faint=True)]
    header = ["Test", "Items", *(title for name in names for title in (name, "Coverage"))]
    st.html(tables.table(list(rows.values()), ["13em", "8em", *["", ""] * len(names)], header, marked=range(3)))
