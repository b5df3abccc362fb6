"""Several models on the standard tests."""

from collections.abc import Sequence

import streamlit as st

from w2v_core import api
from w2v_core.api import Evaluation, ModelInfo
from w2v_core.ui import keys, sheet, state, tables
from w2v_core.ui.text import literal

_MOST_EXTRA = 3


def show(chosen: Sequence[ModelInfo], models: Sequence[ModelInfo]) -> None:
    card, notes = st.columns([3, 1], gap="large")
    others = {model.name: model for model in models if model not in chosen}
    with notes:
        extra = state.some("More models", "more", list(others), _MOST_EXTRA)
    chosen = [*chosen, *(others[name] for name in extra)]
    sheet.about("Scorecard", *chosen)
    with card, st.container(key=keys.box("scorecard")):
        remarks = st.container()
        with st.spinner("Taking the tests", show_time=True):
            results = api.evaluate(*chosen, on_note=lambda why: remarks.info(literal(why), icon=":material/info:"))
        if scored := [
            model.name for model in chosen if any(one.coverage for one in results if one.model == model.name)
        ]:
            if sentences := api.gap_sentences(results):
                sheet.say("\n".join(f"- {literal(one)}" for one in sentences))
            _table([one for one in results if one.model in scored], scored)
        else:
            st.markdown("There are no scores to show.")
    with notes:
        tables.csv_button("scorecard", lambda: results)
        sheet.caption(
            "**WordSim-353** (related words) and **SimLex-999** (words of like meaning): how well the cosines rank "
            "pairs as people do, by Spearman's correlation.\n\n**Analogies**: the share answered right.\n\nAll models "
            "sit the same test: the items whose words they all have. Each **covers** so much of it alone.\n\n"
            "**±** is a 95% interval, for other items of the same kind. A gap is judged by its own noise, item by item."
        )


def _table(results: list[Evaluation], names: list[str]) -> None:
    rows: dict[str, list[tables.Cell]] = {}
    for one in results:
        label = tables.text(one.label)
        items = f" <small>{one.item_count:,} of {one.total:,} items</small>"
        row = rows.setdefault(one.test, [tables.Cell(label.markup + items, "w2v-part" * ("/" in one.test))])
        score, margin = tables.number(one.score, ".3f"), f" <span>±{one.margin:.3f}</span>" if one.margin else ""
        row.append(
            tables.Cell(f"{score.markup}{margin} <small>covers {one.coverage:.0%}</small>", "w2v-number w2v-score")
        )
    header = ["Test", *names]
    sheet.html(tables.table(list(rows.values()), [""] * len(header), header, marked=range(3), stacks=len(names) > 2))
