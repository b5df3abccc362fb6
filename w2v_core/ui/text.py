"""Showing users' words and names as text. Streamlit reads Markdown in labels and alerts, and Plotly reads HTML."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from w2v_core.api import Classroom
from w2v_core.errors import UserError, explained
from w2v_core.ui import sheet

# What Streamlit still turns into links, emoji, icons and arrows after backslashes have done their work.
_LIVE_WHEN_ESCAPED = re.compile(r":\S|@|www\.|--|->|<-|[<>~]=", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return " ".join(
        _code(word) if _LIVE_WHEN_ESCAPED.search(word) else re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", word)
        for word in text.split()
    )


def _code(word: str) -> str:
    fence = "`" * (word.count("`") + 1)
    return f"{fence} {word} {fence}"


def note(text: str) -> None:
    sheet.caption(literal(text))


def plotly_literal(text: str) -> str:
    return html.escape(text, quote=False)


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a user's mistake where it happens, and go on with the page."""
    try:
        yield
    except (UserError, OSError, MemoryError) as failure:
        error = explained(failure, with_path=not Classroom.current())
        st.error(literal(f"{error.message} {error.remedy.page}"), icon=":material/error:")
