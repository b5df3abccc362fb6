"""A map of chosen words, in Plotly: click a word for its true neighbours, or lasso some for a table."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import TRUSTED_NEIGHBOURS, Form, ModelInfo, Neighbours
from w2v_core.errors import UserError
from w2v_core.ui import colours, figures, keys, listing, screen, sheet, state, tables, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.map import controls
from w2v_core.ui.map.colouring import by_cluster, by_frequency
from w2v_core.ui.map.exports import coordinates, download_buttons
from w2v_core.ui.map.figure import LEGEND_HEIGHT, Drawing, map_figure
from w2v_core.ui.map.layouts import layout_of
from w2v_core.ui.text import literal

_ROOMS = {1: (810, 410), 2: (390, 370)}
_TRUST_HELP = (
    f"Trustworthiness says whether each word's {TRUSTED_NEIGHBOURS} nearest on the map are near it in the model too: "
    "1 if all are, about 0.5 for a random picture."
)
_SHOWN_ROWS = 200
_TOOLS = {"click": "Click", "lasso": "Lasso"}  # Streamlit passes on no click while the lasso is in hand


def show(model: ModelInfo, heading: DeltaGenerator) -> None:
    with heading, st.container(width=250):
        example = api.examples(model).words[0]
        search = state.typed(
            "Find a word", "find", placeholder=f"Find a word, such as {example}", on_change=forget_lasso
        )
    if st.session_state.get("lassoed_in") != model.version:
        forget_lasso()
    st.session_state["lassoed_in"] = model.version
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        problem = None
        with st.popover("Which words", icon=":material/list:"):
            try:
                words, which = controls.choose_words(model)
            except UserError as error:
                words, which, problem = [], "", error
        method = controls.choose_method()
        flat = method["dims"] == 2
        lasso = flat and state.view("tool", _TOOLS, "Tool") == "lasso"
        with st.popover("Options", icon=":material/tune:"):
            style = controls.choose_style(method)
    if problem or not words:
        raise problem or UserError("There are no words to draw. Choose some under Which words.")
    form = word_view.found_word(model, search, input_key="find")
    neighbours = api.neighbours(model, form.word, **listing.chosen()) if form else Neighbours()
    marked = [form.word, *(one.word for one in neighbours)] if form else []

    sheet.about("A map of chosen words", model)
    cells = st.columns([3, 1] if len(style.maps) == 1 else [3, 3, 2], gap="small")
    drawings = []
    for at, one in enumerate(style.maps):
        with cells[at]:
            layout = layout_of(model, words, one, _room(len(style.maps)))
            groups = (by_cluster if style.by_region else by_frequency)(layout.projection)
            drawings.append(Drawing(layout, groups, marked, layout.projection.place(marked)))
            sheet.say(_trust(drawings[-1], one), how=_TRUST_HELP)
            sheet.keep_figure(_title(drawings[-1], which), partial(_on_paper, model, drawings[-1], one))
            _chart(drawings[-1], at, lasso=lasso)
    with bar:
        with st.popover("Download", icon=":material/download:"):
            download_buttons(drawings[0])
        st.caption(literal(which))
    with cells[-1]:
        if (lassoed := st.session_state.get("lassoed")) is not None:
            _lasso_table(drawings[0], lassoed)
        elif form:
            _neighbours(model, form, neighbours, hollow=not set(marked) <= set(words) and flat)
        else:
            hint = "**Drag** around some dots to list them." if lasso else "**Click** a word for its true neighbours."
            st.markdown(hint if flat else "**Drag** to turn the map. Type a word to see its neighbours.")
            st.caption(
                "Hover over a dot that has no room for its label. Trust what is close; long distances mean little."
            )


def _room(maps: int) -> tuple[int, int]:
    width, height = _ROOMS[maps]
    return screen.room(width, 0.72 / maps), height


def _title(drawing: Drawing, which: str) -> str:
    perplexity = drawing.layout.projection.perplexity
    return f"{which} {'PCA' if perplexity is None else f't-SNE, perplexity {perplexity:g}'}."


def _on_paper(model: ModelInfo, drawing: Drawing, options: controls.Options) -> object:
    """Labelled for a wide page, whatever the window. Of three dimensions, the first two."""
    wide = layout_of(model, drawing.layout.projection.words, options | {"dims": 2}, _ROOMS[1])
    return map_figure(replace(drawing, layout=wide, marked_points=wide.projection.place(drawing.marked))).update_layout(
        meta=_ROOMS[1]
    )


def _trust(drawing: Drawing, options: controls.Options) -> str:
    projection = drawing.layout.projection
    score = f"**Trustworthiness {projection.trustworthiness:.2f}.** "
    if projection.perplexity is None:
        return score + ":gray[PCA casts a shadow: words that are close here may be far apart.]"
    lowered = (
        f" (lowered to suit {len(projection.words)} words)" if projection.perplexity < options["perplexity"] else ""
    )
    return score + f":gray[Perplexity {projection.perplexity:g}{lowered}, seed {options['seed']}.]"


def _chart(drawing: Drawing, number: int, *, lasso: bool) -> None:
    key = keys.unique("chart", f"map_{number}")

    def selected() -> None:
        selection = st.session_state[key].selection
        points = [point for point in selection.points if isinstance(point.get("customdata"), str)]
        if selection.lasso or selection.box:
            st.session_state["lassoed"] = [
                one["customdata"] for one in points if one["curve_number"] < len(drawing.groups)
            ]
        elif points:
            walk(points[0]["customdata"])

    flat, figure = drawing.layout.projection.points.shape[1] == 2, map_figure(drawing)
    # Two maps share one legend, which is then narrow and tall. The style sheet sets their height.
    figure.update_layout(showlegend=number == 0, margin_b=LEGEND_HEIGHT * (1 + (drawing.layout.room != _ROOMS[1])))
    st.plotly_chart(
        figure.update_layout(dragmode="lasso" if lasso else "pan") if flat else figure,
        height="stretch",
        key=key,
        on_select=selected if flat else "ignore",
        config={"displaylogo": False} | ({"modeBarButtons": figures.TOOLBAR} if flat else {}),
        alt="A map of words",
    )


def walk(word: str) -> None:
    state.remember("find", word)
    forget_lasso()


def forget_lasso() -> None:
    st.session_state.pop("lassoed", None)


def _neighbours(model: ModelInfo, form: Form, neighbours: Neighbours, *, hollow: bool) -> None:
    word_view.heading(form, "is nearest to", colours.RED)
    word_view.walkable_list(model, form, neighbours, walk)
    if hollow:
        st.caption("A hollow dot is not on this map. It is put beside the word most like it.")
    with st.container(horizontal=True, gap="xsmall"):
        if not form.guess:
            around = {"source_of_words": "around", "around": f"{form.word},"}
            button("Map these", on_click=st.session_state.update, args=[around], help="Lay out this neighbourhood.")
        if model.trained and button("Senses", help="Its senses and passages, on Words."):
            state.go_to("words", word=form.word, about="senses")
        tables.csv_button("neighbours", lambda: [{"of": form.word, **one} for one in neighbours])


def _lasso_table(drawing: Drawing, lassoed: list[str]) -> None:
    wanted = set(lassoed)
    rows = [row for row in coordinates(drawing) if row["word"] in wanted]
    if rows:
        st.markdown(
            f"**{len(rows):,} in the lasso**" + (f", the first {_SHOWN_ROWS} here" if len(rows) > _SHOWN_ROWS else "")
        )
        fills = {group.name: group.colour for group in drawing.groups}
        cells = [
            [tables.dot(fills[str(row["group"])], str(row["group"])), tables.button(str(row["word"]))]
            for row in rows[:_SHOWN_ROWS]
        ]
        with st.container(height=360, border=False):
            tables.show(tables.table(cells, ["1.5em", ""]), "lasso", word=walk)
    else:
        st.info("No word is inside the lasso. Draw it around some dots.", icon=":material/info:")
    with st.container(horizontal=True):
        if rows:
            tables.csv_button("lassoed", lambda: rows)
        button("Close", on_click=forget_lasso)
