"""Several models on the standard tests."""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import Evaluation, ModelInfo
from w2v_core.ui import tables
from w2v_core.ui.text import literal

_MOST_EXTRA = 3


def show(chosen: Sequence[ModelInfo], models: Sequence[ModelInfo]) -> None:
    card, notes = st.columns([3, 1], gap="large")
    others = {model.name: model for model in models if model not in chosen}
    extra = notes.multiselect("More models", list(others), max_selections=_MOST_EXTRA, key="more", disabled=not others)
    chosen = [*chosen, *(others[name] for name in extra)]
    with card, st.container(key="scorecard"):
        remarks = st.container()
        with st.spinner("Taking the tests", show_time=True):
            results = api.evaluate(*chosen, on_note=lambda why: remarks.info(literal(why), icon=":material/info:"))
        if scored := [
            model.name for model in chosen if any(one.coverage for one in results if one.model == model.name)
        ]:
            if sentences := api.gap_sentences(results):
                st.markdown("\n".join(f"- {literal(one)}" for one in sentences))
            _table([one for one in results if one.model in scored], scored)
        else:
            st.markdown("There are no scores to show.")
    with notes:
        tables.csv_button("scorecard", lambda: results)
        st.caption(
            "**WordSim-353** (related words) and **SimLex-999** (words of like meaning): how well the cosines rank "
            "pairs as people do, by Spearman's correlation.\n\n**Analogies**: the share answered right.\n\nAll models "
            "sit the same test: the items whose words they all have. **Coverage** is how much of it each has alone.\n\n"
            "**±** is a 95% interval, for other items of the same kind. A gap is judged by its own noise, item by item."
        )


def _table(results: list[Evaluation], names: list[str]) -> None:
    rows: dict[str, list[tables.Cell]] = {}
    for one in results:
        label = tables.text(("\u2003" if "/" in one.test else "") + one.label)
        row = rows.setdefault(
            one.test, [label, tables.Cell(f"{one.item_count:,} of {one.total:,}", "w2v-number w2v-faint")]
        )
        score, margin = tables.number(one.score, ".3f"), f" <small>±{one.margin:.3f}</small>" if one.margin else ""
        row += [tables.Cell(score.markup + margin, score.style), tables.number(one.coverage, ".0%", faint=True)]
    header = ["Test", "Items", *(title for name in names for title in (name, "Coverage"))]
    st.html(tables.table(list(rows.values()), ["13em", "8em", *["", ""] * len(names)], header, marked=range(3)))
