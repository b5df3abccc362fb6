"""Choosing part of a text by one of its other columns, and splitting a text in two."""

import numpy as np
import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.metadata import year_column
from w2v_core.corpus.parts import Part, cells_of, is_numeric, numbers_of, value_counts
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.ui import run_start, state
from w2v_core.ui.settings_form import chosen_values
from w2v_core.ui.text import errors_shown
from w2v_core.workspace import splits
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch

_MOST_VALUES = 500  # the commonest; a rarer one can be typed


def choose_part(table: Table, whole: Corpus) -> Part | None:
    if not (columns := _other_columns(table, whole)):
        return None
    key, part = f"part_{table.key[:6]}", None
    with st.popover("Use only part", icon=":material/filter_alt:"):
        column = state.select("Choose by", key, {"": "All documents"} | {name: name for name in columns})
        if column:
            key += f"_{table.columns.index(column)}"
            values, span = _summary(whole.key, column, table, whole)
            if span:
                with st.container(horizontal=True):
                    low, high = (
                        _number(label, bound, f"{key}_{label}")
                        for label, bound in zip(("From", "To"), span[::2], strict=True)
                    )
                part = Part(column, low=low, high=high)
            elif chosen := _values("Values", values, f"{key}_values"):
                part = Part(column, tuple(chosen))
    return part


def split_button(workspace: Workspace, table: Table, whole: Corpus, part: Part | None) -> None:
    why_not = "A split takes the whole text. Under Use only part, choose All documents first." if part else None
    if _other_columns(table, whole) and st.button(
        "Split in two", icon=":material/call_split:", disabled=bool(part), help=why_not
    ):
        _split_dialog(workspace, table, whole)


@st.dialog("Split in two, and compare the halves", width="medium")
def _split_dialog(workspace: Workspace, table: Table, whole: Corpus) -> None:
    columns = _other_columns(table, whole)
    column = st.selectbox("Split by", columns, columns.index(year_column(columns) or columns[0]))
    values, span = _summary(whole.key, column, table, whole)
    with errors_shown():
        if span:
            parts = list(
                splits.either_side(table, whole, column, _number("The second half starts at", span[1], f"at_{column}"))
            )
        else:
            with st.container(horizontal=True):
                sides = [_values(label, values, f"{label}_{column}") for label in ("One half", "The other half")]
            parts = [Part(column, tuple(side)) for side in sides if side]
        st.caption(
            "The larger half is cut to the size of the smaller. Two more runs, on the same documents dealt at random, "
            "show how much would differ by chance. All four use the settings on Train."
        )
        if st.button("Train both and compare", type="primary", icon=":material/play_arrow:"):
            if len(parts) < 2:
                raise UserError("Choose at least one value for each half.")
            with st.spinner("Dividing the text"):
                split = splits.plan_split(workspace, table, whole, parts, chosen_values(), list(run_start.devices()))
                entries = splits.create(workspace, run_start.stem_of(whole), split)
            launch(workspace, *entries)
            state.go_to("compare", model=entries[0].name, other=entries[1].name, view="models")


def _other_columns(table: Table, whole: Corpus) -> list[str]:
    return [name for name in table.columns if name != whole.column]


def _number(label: str, default: float, key: str) -> float:
    return float(
        st.number_input(
            label, value=default, step=1.0, format="%.15g", key=key, persist_state="session", bind="query-params"
        )
    )


def _values(label: str, counts: dict[str, int], key: str) -> list[str]:
    return st.multiselect(
        label,
        list(counts),
        help="Commonest first. A cell must equal the value, in any letter case.",
        accept_new_options=True,
        key=key,
        persist_state="session",
        bind="query-params",
    )


@st.cache_data(max_entries=16, show_spinner="Reading the column")
def _summary(key: str, column: str, _table: Table, _whole: Corpus) -> tuple[dict[str, int], list[float] | None]:
    """The commonest values; and for numbers the lowest, the one that halves the text, and the highest."""
    cells = cells_of(_table, _whole, column)
    if not is_numeric(cells):
        return dict(list(value_counts(cells).items())[:_MOST_VALUES]), None
    numbers = numbers_of(cells, column)
    known = ~np.isnan(numbers)
    middle = np.quantile(numbers[known], 0.5, method="inverted_cdf", weights=np.diff(_whole.offsets)[known] + 1)
    above = numbers[numbers > np.nanmin(numbers)]
    return {}, [
        float(np.nanmin(numbers)),
        float(max(middle, above.min() if len(above) else middle)),
        float(np.nanmax(numbers)),
    ]
