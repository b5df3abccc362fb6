"""What a table's other columns say about a document."""

import re
from collections.abc import Sequence

from w2v_core.corpus.numbers import YEAR

_TITLES = (
    "title",
    "titel",
    "titre",
    "título",
    "titulo",
    "titolo",
    "headline",
    "name",
    "subject",
    "president",
    "speaker",
    "author",
    "file",
)
_YEARS = ("year", "jahr", "jaar", "année", "año", "anno", "ano", "date", "datum", "fecha")


def title_column(columns: Sequence[str]) -> str | None:
    return _named(columns, _TITLES)


def year_column(columns: Sequence[str]) -> str | None:
    return _named(columns, _YEARS)


def label(row: dict[str, str], index: int, text_column: str) -> str:
    """`Alien (1979)`, or the row's number where the file has no title."""
    others = [name for name in row if name != text_column]
    title, year = (row[name].strip() if name else "" for name in (title_column(others), year_column(others)))
    title = title_of(title, index)
    return f"{title} ({found[0]})" if (found := YEAR.search(year[:4] if year.isdigit() else year)) else title


def title_of(cell: str, index: int) -> str:
    return " ".join(cell.split())[:120] or f"Row {index + 1:,}"


def _named(columns: Sequence[str], names: Sequence[str]) -> str | None:
    words = {column: re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()) for column in columns}
    return next((column for name in names for column in columns if name in words[column]), None)
