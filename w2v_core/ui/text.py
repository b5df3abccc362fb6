"""Showing users' words and names as text. Streamlit reads Markdown in labels and alerts, and Plotly reads HTML."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from w2v_core.api import DECLARED, Classroom
from w2v_core.errors import UserError, explained
from w2v_core.ui import sheet

USERS_FAULTS = (UserError, OSError, MemoryError)
# Of the keywords that are no settings.
LABELS = {
    "all_rows": "Add the rows",
    "analogies": "Your analogies",
    "around": "Around these words",
    "at": "Second group from",
    "axis": "Closeness to",
    "by": "By",
    "dims": "Method",
    "each": "Neighbours of each",
    "header": "Header",
    "k": "Neighbours",
    "keep": "Keep as a model",
    "like": "Title",
    "limit": "Only the first N words",
    "lists": "Start from",
    "method": "Method",
    "near": "Closeness to",
    "page": "Page",
    "pairs": "Your pairs",
    "part": "Use only part",
    "perplexity": "Perplexity",
    "predict": "Column",
    "regions": "Clusters",
    "score": "Score",
    "search": "Seconds to search",
    "seeds": "Seeds for each",
    "senses": "Number of senses",
    "separator": "Separator",
    "step": "Period",
    "values": "Values",
    "vary": "Vary",
    "words": "Words",
}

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
    sheet.caption(literal(with_labels(text)))


def plotly_literal(text: str) -> str:
    return html.escape(text, quote=False)


def with_labels(message: str) -> str:
    """A message names a notebook's keywords, in backticks. A page calls each by the label of its control."""

    def label(keyword: re.Match[str]) -> str:
        name = keyword[1]
        found = LABELS.get(name) or (DECLARED[name].spec.label if name in DECLARED else None)
        return f"“{found}”" if found else keyword[0]

    return re.sub(r"`(\w+)`", label, message)


def message_of(fault: UserError | OSError | MemoryError) -> str:
    """Its cause and the way out, as Markdown for a page."""
    error = explained(fault, with_path=not Classroom.current())
    return literal(with_labels(f"{error.message} {error.remedy.page}"))


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a user's mistake where it happens, and go on with the page."""
    try:
        yield
    except USERS_FAULTS as fault:
        st.error(message_of(fault), icon=":material/error:")
