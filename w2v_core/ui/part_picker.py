"""Choosing part of a text by one of its other columns, and splitting a text in two."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import ColumnSummary, ModelInfo, Part, TextInfo
from w2v_core.ui import dialogs, state
from w2v_core.ui.actions import button, once
from w2v_core.ui.settings_form import chosen_values

_MOST_CONDITIONS = 4


def choose_part(text: TextInfo, column: str) -> Part | None:
    """To train on. The choice outlasts a reload."""
    numbers = {name: text.columns.index(name) for name in _other_columns(text, column)}
    return _choose_conditions(
        "Use only part", _part_key(text), numbers, lambda by: _described(text, by, column), state.keep
    )


def carry_part_over(before: TextInfo, after: TextInfo, new_names: Mapping[str, str]) -> None:
    """Choose the same part of a file that was read again, as far as its columns are still there."""
    for number in range(_MOST_CONDITIONS):
        old_key, new_key = (_part_key(text) + "_and" * number for text in (before, after))
        if (by := state.remembered(old_key) or "") not in new_names:
            return
        state.remember(new_key, new_names[by])
        old_key += f"_{before.columns.index(by)}"
        new_key += f"_{after.columns.index(new_names[by])}"
        for control in ("From", "To", "values", "test"):
            if f"{old_key}_{control}" in st.session_state:
                st.session_state[f"{new_key}_{control}"] = st.session_state[f"{old_key}_{control}"]


def _part_key(text: TextInfo) -> str:
    return f"part_{text.key[:6]}"


def choose_in_model(model: ModelInfo, label: str, key: str) -> Part | None:
    """Of the documents that it was trained on."""
    columns = {name: at for at, name in enumerate(api.other_columns(model))}
    return _choose_conditions(label, key, columns, partial(api.describe_other_column, model))


def choose_filter(model: ModelInfo) -> Part | None:
    """One that the views of a word share."""
    return choose_in_model(model, "Filter", f"only_{model.run.text.table[:6]}")


def _choose_conditions(
    label: str,
    key: str,
    columns: Mapping[str, int],
    describe: Callable[[str], ColumnSummary],
    keep: Callable[..., None] = lambda *keys: None,
) -> Part | None:
    """By one or more of the `columns`, each of which has a number for its widgets' keys."""
    if not columns:
        return None
    conditions: list[Part] = []
    with st.popover(label, icon=":material/filter_alt:"):
        for number in range(min(_MOST_CONDITIONS, len(columns))):
            own = key + "_and" * number
            free = {name: name for name in columns if all(one.column != name for one in conditions)}
            question, none = ("And by", "Nothing more") if number else ("Choose by", "All documents")
            by = state.select(question, own, {"": none} | free)
            keep(own)
            if not by or not (condition := _condition(by, describe(by), f"{own}_{columns[by]}", keep)):
                break
            conditions.append(condition)
    return replace(conditions[0], also=tuple(conditions[1:])) if conditions else None


def _condition(by: str, summary: ColumnSummary, key: str, keep: Callable[..., None]) -> Part | None:
    if summary.span:
        with st.container(horizontal=True):
            low = state.number("From", f"{key}_From", summary.span.low)
            high = state.number("To", f"{key}_To", summary.span.high)
        keep(f"{key}_From", f"{key}_To")
        return Part(by, low=low, high=high)
    values = tuple(_values("Values", summary.commonest, f"{key}_values"))
    test = state.view(f"{key}_test", {"is": "Is the whole cell", "has": "Is in the cell"}, "How a value matches")
    keep(f"{key}_values", f"{key}_test")
    return None if not values else Part(by, values) if test == "is" else Part(by, has=values)


def split_button(text: TextInfo, column: str, part: Part | None) -> None:
    why_not = "A split takes the whole text. Under Use only part, choose All documents first." if part else None
    if _other_columns(text, column) and button(
        "Split in two", text.key, icon=":material/call_split:", disabled=bool(part), help=why_not
    ):
        dialogs.open_dialog("Split in two, and compare the halves", lambda: _split_dialog(text, column), "medium")


def _split_dialog(text: TextInfo, column: str) -> None:
    others = _other_columns(text, column)
    by = st.selectbox("Split by", others, others.index(text.year_column) if text.year_column in others else 0)
    summary, at, sides = _described(text, by, column), None, []
    if summary.span:
        at = state.number("The second half starts at", f"at_{by}", summary.span.middle)
    else:
        with st.container(horizontal=True):
            sides = [_values(label, summary.commonest, f"{label}_{by}") for label in ("One half", "The other half")]
    st.caption(
        "The larger half is cut to the size of the smaller, and both use the settings on Train. To find the words that "
        "differ, Groups needs only one model of the whole text."
    )
    if button("Train both and compare", type="primary", icon=":material/play_arrow:"):
        settings = chosen_values()
        with st.spinner("Dividing the text"):
            first, second = once(
                "split", lambda: api.start_split(text, by=by, at=at, values=sides, column=column, **settings)
            )
        state.go_to("compare", model=first.name, other=second.name, view="models")


def _other_columns(text: TextInfo, column: str) -> list[str]:
    return [name for name in text.columns if name != column]


def _described(text: TextInfo, by: str, column: str) -> ColumnSummary:
    with st.spinner("Reading the column"):
        return api.describe_column(text, by, column=column, settings=chosen_values())


def _values(label: str, commonest: list[str], key: str) -> list[str]:
    return state.several(label, key, commonest, "Commonest first, and you can type others. Letter case doesn't matter.")
