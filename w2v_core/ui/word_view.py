"""One word in one model: its neighbours, or why it is missing."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import streamlit as st

from w2v_core import api
from w2v_core.api import MissingWordError, ModelInfo, Neighbour, Neighbours
from w2v_core.ui import listing, sheet, state, tables, why_dialog
from w2v_core.ui.actions import button
from w2v_core.ui.pretrained_view import offer_rest
from w2v_core.ui.text import literal


def found_word(model: ModelInfo, text: str, *, input_key: str, beside: Sequence[ModelInfo] = ()) -> api.Form | None:
    """The model's form of what was typed, or a guess. Failing both, say why and offer words for `input_key`."""
    try:
        return api.look_up(model, text, beside=[other for other in beside if other is not model])
    except MissingWordError as missing:
        if text.strip():
            explain(missing, input_key)
            offer_rest(model)
        return None


def explain(missing: MissingWordError, input_key: str) -> None:
    st.warning(literal(missing.explanation), icon=":material/search_off:")
    if missing.suggestions:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Try", width="content")
            for word in missing.suggestions:
                button(literal(word), on_click=state.remember, args=(input_key, word))


def as_it_stands(model: ModelInfo, word: str) -> str:
    """What to type on Compare for just this word of the model. Without quotation marks, bill might become Bill."""
    return f'"{word}"' if api.look_up(model, word).other_cases else word


def open_on_compare(model: ModelInfo, word: str) -> NoReturn:
    state.go_to("compare", model=model.name, word=as_it_stands(model, word), view="word")


def heading(form: api.Form, detail: str, colour: str) -> None:
    tables.heading(form.word, detail, colour)
    if form.guess:
        sheet.caption(f":orange-badge[A guess] {literal(form.guess)}")


def walkable_list(model: ModelInfo, form: api.Form, found: Neighbours, walk: Callable[[str], object]) -> None:
    """A click on a neighbour calls `walk`."""
    why = model.trained and not form.guess
    rows = [
        [tables.button(one.word), *(why_dialog.cell(model, one.word) if why else []), *figures(one)] for one in found
    ]
    widths, header = figure_columns(found)
    markup = tables.table(rows, ["", *["3.2em"] * why, *widths], ["Neighbour", *[""] * why, *header])
    tables.show(markup, "neighbours", word=walk, why=lambda other: why_dialog.ask(model, form.word, other))
    listing.floor_line({model.name: found.min_count} if model.trained else {})


def nearest_list(model: ModelInfo, word: str, count: int) -> dict[str, int]:
    """Returns its floor, for the page's one line about that."""
    neighbour_list("", found := api.neighbours(model, word, count, **listing.chosen()))
    return {model.name: found.min_count} if model.trained else {}


def neighbour_list(word: str, found: Sequence[Neighbour]) -> None:
    widths, header = figure_columns(found)
    rows = [[tables.text(one.word), *figures(one)] for one in found]
    sheet.html(tables.table(rows, ["", *widths], ["", *header], caption=word))


def figures(one: Neighbour) -> list[tables.Cell]:
    """Its cosine, and its count if it has one."""
    return [tables.number(one.similarity, ".2f"), *([] if one.count is None else [tables.count(one.count)])]


def figure_columns(found: Sequence[Neighbour]) -> tuple[list[str], list[str]]:
    """The widths and the names of those."""
    columns = 1 + any(one.count is not None for one in found)
    return ["3.3em", "3.3em"][:columns], ["Cosine", "Count"][:columns]
