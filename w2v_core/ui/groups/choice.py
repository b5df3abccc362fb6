"""Choosing two groups of a model's documents, and saying what else sets them apart."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import AboutGroups, Differences, Group, ModelInfo
from w2v_core.ui import colours, keys, part_picker, sheet, state
from w2v_core.ui.actions import button
from w2v_core.ui.text import literal, note

Chosen = dict[str, Any]  # the keywords of `api.differences`

_ANY = "(any)"
_SHOWN_IMBALANCES = 2


def choose(model: ModelInfo, bar: DeltaGenerator) -> Chosen | None:
    """None, with the reason on the page, while there are no two groups."""
    columns, every = api.columns_to_group_by(model), api.other_columns(model)
    if not every:
        st.info(literal(f"The text of {model.name} has no other column, such as a year or an author, to group by."))
        state.link("data", "Bring a table")
        return None
    key = f"g{model.run.text.table[:6]}"
    with bar:
        with st.container(width=160):
            by = state.select("Group by", "by", {name: name for name in columns} | {_ANY: "Any two parts"})
        if by == _ANY:
            labels = {"a": "First group", "b": "Second group"}
            parts = [part_picker.choose_in_model(model, labels[side], key + side) for side in labels]
            chosen: Chosen = {"parts": list(filter(None, parts))}
            ready = parts[0] is not None
        elif span := (summary := api.describe_other_column(model, by)).span:
            with st.container(width=160):
                at = state.number("Second group from", f"{key}_at{every.index(by)}", span.middle)
            chosen, ready = {"by": by, "at": at}, True
        else:
            sides = _values(f"{key}_{every.index(by)}", summary.commonest)
            chosen, ready = {"by": by, "values": list(filter(None, sides))}, bool(sides[0])
        with st.container(width=160):
            hold = state.select("Hold fixed", "hold", {"": "Nothing"} | {name: name for name in columns if name != by})
        with st.container(width=160):
            units = {"": "Automatic", api.DOCUMENT: "Each document"} | {name: f"Each {name}" for name in columns}
            unit = state.select("Count as one", "unit", units)
    if not ready:
        st.info("Choose the first group. The second is the rest, unless you choose it too.", icon=":material/info:")
        return None
    return chosen | {"hold": hold or None, "unit": unit or None}


def names_switch() -> bool:
    tip = "Words that often have a capital letter in either group."
    return st.toggle("Include names", key="names", bind="query-params", help=tip)


def surveyed(model: ModelInfo, chosen: Chosen, **options: Any) -> Differences:
    with st.spinner("Testing every frequent word", show_time=True):
        return api.differences(model, **chosen, **options)


def other_differences(found: AboutGroups) -> None:
    if found.remarks:
        note(" ".join(found.remarks))
    if not (others := found.also_differ[:_SHOWN_IMBALANCES]):
        return
    said = (
        f"**{literal(one.column)}** ({literal(one.value)}: {one.shares[0]:.0%} against {one.shares[1]:.0%})"
        for one in others
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key=keys.box("imbalances")):
        sheet.say(
            f":orange[:material/info:] The groups also differ in {' and '.join(said)}.", st.container(width="content")
        )
        can_be_held = [] if found.held else [one for one in others if one.can_hold]
        for one in can_be_held:
            label = f":primary[Hold {literal(one.column)} fixed]"
            button(label, type="tertiary", on_click=state.remember, args=("hold", one.column))


def against(groups: list[Group]) -> str:
    return " against ".join(one.name for one in groups)


def titles(groups: list[Group]) -> list[tuple[str, str, str]]:
    """Each group's name, size and colour."""
    return [
        (one.name, f"{one.documents:,} documents", colour) for one, colour in zip(groups, colours.SIDES, strict=True)
    ]


def _values(key: str, commonest: list[str]) -> list[list[str]]:
    """At first, the two commonest."""
    keys = {"First group": f"{key}a", "Second group": f"{key}b"}
    if state.remembered(f"{key}a") is None:
        known = [value for value in commonest if value != "unknown"]
        st.session_state.update({own: known[side : side + 1] for side, own in enumerate(keys.values())})
    tip = "Commonest first, and you can type others. With no second group, the first stands against the rest."
    chosen = []
    for label, own in keys.items():
        with st.container(width=220):
            chosen.append(state.several(label, own, commonest, tip))
    return chosen
