"""Passages of a user's text, with words marked, and the dialog that shows a whole document."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Passage
from w2v_core.ui import colours, dialogs, sheet, tables
from w2v_core.ui.text import literal


def quote(passage: Passage, colour: str, *, linked: bool = False) -> str:
    """If it is `linked`, its title calls the action that `opener` makes."""
    marks = {passage.word_span: _mark(colour)}
    marks |= {passage.context_span: '<mark class="w2v-context">'} if passage.context_span else {}
    title = _link(passage) if linked else escape(passage.document)
    return (
        f'<blockquote class="w2v-quote" dir="auto">… {_marked(passage.text, marks)} …<cite>{title}</cite></blockquote>'
    )


def show(model: ModelInfo, passages: Sequence[Passage], colour: str) -> None:
    sheet.html("".join(quote(passage, colour) for passage in passages), model)


def concordance(passages: Sequence[Passage]) -> str:
    """The matches one under another, each between its left and right contexts."""
    lines = []
    for one in passages:
        start, end = one.word_span
        before, match, after = map(escape, (one.text[:start], one.text[start:end], one.text[end:]))
        lines.append(
            f'<div dir="auto"><span class="w2v-before"><span>{before}</span></span><span class="w2v-after">'
            f"{_mark(colours.BLUE)}{match}</mark>{after}</span><cite>{_link(one)}</cite></div>"
        )
    return f'<div class="w2v-lines">{"".join(lines)}</div>'


def opener(model: ModelInfo, phrase: str = "") -> Callable[[str], None]:
    """Takes a row, and after a space perhaps a place in its text."""

    def ask(place: str) -> None:
        if all(numbers := [number.isdecimal() for number in place.split()]) and 1 <= len(numbers) <= 2:
            row, *near = map(int, place.split())
            found = api.document(model, row, phrase, near[0] if near else 0)
            dialogs.open_dialog(literal(found.title), lambda: _document(model, found), "large")

    return ask


def _document(model: ModelInfo, found: api.DocumentText) -> None:
    sheet.about("A document", model)
    sheet.keep_markup(f"<p><b>{escape(found.title)}</b></p>", model)
    st.caption(literal(" · ".join(f"{name}: {cell}" for name, cell in found.cells.items() if cell.strip())))
    if len(found.text) < found.length:
        st.caption(f"Characters {found.start + 1:,} to {found.start + len(found.text):,} of {found.length:,}.")
    text = _marked(found.text, dict.fromkeys(found.marks, _mark(colours.BLUE)))
    tables.show(f'<div class="w2v-document" dir="auto" tabindex="0">{text}</div>', "document", model)


def _link(passage: Passage) -> str:
    return tables.button(f"{passage.row} {passage.start}", "open", passage.document).markup


def _mark(colour: str) -> str:
    return f'<mark style="background-color: {colour}55">'


def _marked(text: str, marks: Mapping[tuple[int, int], str]) -> str:
    parts, at = [], 0
    for (start, end), tag in sorted(marks.items()):
        parts += [escape(text[at:start]), tag, escape(text[max(at, start) : end]), "</mark>"]
        at = max(at, end)
    return "".join(parts) + escape(text[at:])
