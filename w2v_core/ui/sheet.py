"""The result that a page or a dialog shows, noted as it is drawn, so that it can be pinned and its figures saved."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core.api import Block, Medium, ModelInfo
from w2v_core.ui.printing import Printable, Source

_ICON = re.compile(r":material/\w+:")  # Streamlit's own Markdown
_COLOURED = re.compile(r"(?<![\\`\w]):[a-z-]+\[((?:\\.|[^\]\\])*)\]")
_CONTROL = re.compile(r"<button data-control .*?</button>")


@dataclass
class Sheet:
    title: str = ""  # until it has one, it is no result
    models: list[ModelInfo] = field(default_factory=list)
    parts: list[Block | Printable] = field(default_factory=list)
    methods: list[Block] = field(default_factory=list)
    view: str = ""  # of a large map, as after the # in its URL


_sheet: ContextVar[Sheet | None] = ContextVar("sheet", default=None)


@contextmanager
def opened() -> Iterator[Sheet]:
    token = _sheet.set(sheet := Sheet())
    try:
        yield sheet
    finally:
        _sheet.reset(token)


def about(title: str, *models: ModelInfo) -> None:
    sheet = _current()
    sheet.title, sheet.models = title, list(models)


def say(text: str, place: DeltaGenerator | None = None, how: str | None = None) -> None:
    """A sentence of the answer, in Markdown."""
    (place or st).markdown(text, help=how)
    keep_text(text)
    if how:
        keep_method(how)


def caption(text: str) -> None:
    st.caption(text)
    keep_text(text)


def metric(label: str, value: str, how: str | None = None) -> None:
    st.metric(label, value, help=how)
    keep_text(f"{label}: **{value}**. {how or ''}")


def html(markup: str, quotes: ModelInfo | None = None) -> None:
    if markup:  # Streamlit refuses an empty one
        st.html(markup)
        keep_markup(markup, quotes)


def keep_text(text: str) -> None:
    _current().parts.append(Block(Medium.MARKDOWN, _COLOURED.sub(r"\1", _ICON.sub("", text))))


def keep_method(text: str) -> None:
    """It comes after the result."""
    _current().methods.append(Block(Medium.MARKDOWN, text))


def keep_markup(markup: str, quotes: ModelInfo | None = None) -> None:
    """If it holds passages or titles, say whose text it `quotes`: a pack without that text leaves it out."""
    _current().parts.append(
        Block(Medium.HTML, _CONTROL.sub("", markup), quotes=quotes.run.text.sha256 if quotes else None)
    )


def keep_figure(title: str, source: Source, models: Sequence[ModelInfo] | None = None) -> None:
    """By default it is of all the sheet's models."""
    sheet = _current()
    sheet.parts.append(Printable(title, [one.name for one in (sheet.models if models is None else models)], source))


def _current() -> Sheet:
    """A part of a page that is drawn again on its own notes nothing."""
    return _sheet.get() or Sheet()
