"""The words that two groups use differently, and the passages behind each."""

from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import Difference, Differences, ModelInfo
from w2v_core.formatting import chance, effect, rate, times
from w2v_core.ui import dialogs, keys, quotes, sheet, state, tables, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.groups.choice import Chosen, against, names_switch, other_differences, surveyed, titles
from w2v_core.ui.text import literal, note

_PER_PAGE = 10
_HOW = (
    "Each document that has a word gives one observation: the words around it there. A word is listed if the groups' "
    "observations lie further apart than dealing the documents at random would put them, beyond what shifts all words "
    "alike. Of the words listed, about 5% at most are expected to be there by chance. An effect of 0 is the same "
    "surroundings, and 1 is as unlike as two unrelated words."
)
_KEY = "*Like*: its nearest words as that group uses it. *Near*: what stands around it."


def show(model: ModelInfo, chosen: Chosen, bar: DeltaGenerator) -> None:
    said = st.container(horizontal=True, vertical_alignment="center")
    with said:
        summary = st.container(key=keys.box("summary"))
        with st.container(width=150):
            typed = state.typed(
                "Look up words", "look", placeholder="Look up words", label_visibility="collapsed"
            ).strip()
        names = names_switch()
    found = surveyed(model, chosen, k=1, names=names)
    sheet.about(f"Words used differently: {against(found.groups)}", model)
    sheet.say(_summary(found), summary, _HOW)
    other_differences(found)
    with bar:
        tables.csv_button("differences", found.rows)
    pages = 1 if typed else max(1, -(-found.found // _PER_PAGE))
    page, words = state.page_of((model.id, repr(chosen), names), pages), f"{typed}," if typed else None
    try:
        listed = api.differences(model, **chosen, words=words, k=_PER_PAGE, page=page, names=names, on_note=note)
    except api.MissingWordError as missing:
        word_view.explain(missing, "look")
        return
    if rows := [one for one in listed.words if words or one.differs]:
        tables.show(_markup(found, rows), "differences", word=partial(passages_dialog, model, chosen))
        st.caption(f"{_KEY} Click a word for passages.")
        sheet.keep_text(_KEY)
    if pages > 1:
        st.pagination(pages, key="page")


def passages_dialog(model: ModelInfo, chosen: Chosen, word: str) -> None:
    dialogs.open_dialog(f"{literal(word)} in each group", lambda: _passages(model, chosen, word), "large")


def _passages(model: ModelInfo, chosen: Chosen, word: str) -> None:
    found = api.differences(model, **chosen, words=[word], names=bool(st.session_state.get("names")))
    one = found.words[0]
    sheet.about(f"{word}: {against(found.groups)}", model)
    sheet.say(literal(_figures(one)))
    for side, (cell, (name, _, colour)) in enumerate(
        zip(st.columns(2, gap="large"), titles(found.groups), strict=True)
    ):
        with cell:
            uses = f"{times(one.counts[side])}, in {one.documents[side]:,} of its documents"
            tables.heading(name, uses if one.counts[side] else "never uses it", colour)
            quotes.show(model, (one.passages or [[], []])[side], colour)
    sheet.caption("These have most of each group's typical contexts, so they show a difference at its clearest.")
    with st.container(horizontal=True):
        if button("Every passage", icon=":material/format_quote:"):
            state.go_to("words", word=word.split(" + ")[0], about="passages")
        if button("Over time", icon=":material/timeline:"):
            state.go_to("words", word=word, about="time")


def _summary(found: Differences) -> str:
    held = f", with {literal(found.held)} held fixed" if found.held else ""
    if not found.tested:
        return f"**Too little text to tell.** A word must be in {api.FEWEST_DOCUMENTS} documents of each group."
    if not found.found:
        return f"**No difference shows** in the use of {found.tested:,} words{held}. A small one may be missed."
    count = f"{found.found:,} of {found.tested:,} words {'is' if found.found == 1 else 'are'} used differently"
    if found.found == 1:
        return f"**{count}**{held}."
    return f"**The largest differences come first.** {count}{held}."


def _markup(found: Differences, rows: list[Difference]) -> str:
    groups, largest = titles(found.groups), max(0.5, *(one.effect or 0 for one in rows))
    header = "".join(f"<div>{tables.heading_markup(*title)}</div>" for title in groups)
    lines = [f'<div class="w2v-top"><div></div>{header}</div>']
    for one in rows:
        sides = "".join(_side(one, side, name, colour) for side, (name, _, colour) in enumerate(groups))
        cautions = f'<p class="w2v-caution">⚠ It {escape(", and ".join(one.cautions))}.</p>' if one.cautions else ""
        lines.append(f"<div><div>{tables.button(one.word).markup}{_effect(one, largest)}</div>{sides}{cautions}</div>")
    return f'<div class="w2v-differences">{"".join(lines)}</div>'


def _effect(one: Difference, largest: float) -> str:
    if one.q is None or one.effect is None:
        return "<small>too rare to test</small>"
    if not one.differs:
        return f"<small>no difference shown, {escape(chance('q', one.q))}</small>"
    bar = f'<span class="w2v-share"><i style="width: {one.effect / largest:.0%}"></i></span>'
    return f'<small title="{escape(_figures(one))}">effect {effect(one.effect)}{bar}</small>'


def _figures(one: Difference) -> str:
    if one.q is None:
        return f"Whether its use differs can't be tested: that takes {api.FEWEST_DOCUMENTS} documents of each group."
    interval = "" if one.effect_low is None else f" (95% interval {one.effect_low:.2f} to {one.effect_high:.2f})"
    return f"Effect {effect(one.effect)}{interval}, {chance('q', one.q)}."


def _side(one: Difference, side: int, name: str, colour: str) -> str:
    like, near = (escape(", ".join(lists[side][:4])) if lists else "" for lists in (one.neighbours, one.contexts))
    return (
        f'<div style="border-color: {colour}"><small class="w2v-whose"><bdi>{escape(name)}</bdi></small>'
        f"{like and f'<span>like</span> <bdi>{like}</bdi>'}"
        f"<small>{rate(one.per_million[side])} per million{near and f' · near <bdi>{near}</bdi>'}</small></div>"
    )
