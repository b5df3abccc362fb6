"""What a table's other columns say about a document."""

import re
from collections.abc import Sequence

_TITLES = ("title", "headline", "name", "subject", "president", "speaker", "author")
_YEARS = ("year", "date")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_GROUPED = re.compile(r"[-+]?\d{1,3}(,\d{3})+(\.\d+)?")
_DECIMAL = re.compile(r"[-+]?\d+([.,]\d+)?")
_COMPACT_DATE = re.compile(r"(1[5-9]|20)\d\d(0[1-9]|1[0-2])[0-3]\d")


def title_column(columns: Sequence[str]) -> str | None:
    return _named(columns, _TITLES)


def year_column(columns: Sequence[str]) -> str | None:
    return _named(columns, _YEARS)


def label(row: dict[str, str], index: int, text_column: str) -> str:
    """`Alien (1979)`, or the row's number where the file has no title."""
    others = [name for name in row if name != text_column]
    title, year = (row[name].strip() if name else "" for name in (title_column(others), year_column(others)))
    title = " ".join(title.split())[:120] or f"Row {index + 1:,}"
    return f"{title} ({found[0]})" if (found := _YEAR.search(year[:4] if year.isdigit() else year)) else title


def number_in(cell: str) -> float | None:
    """A cell's number. A date, however it is spelled, counts as its year."""
    cell = cell.strip()
    if _COMPACT_DATE.fullmatch(cell):
        return float(cell[:4])
    if _GROUPED.fullmatch(cell):
        return float(cell.replace(",", ""))
    if _DECIMAL.fullmatch(cell):
        return float(cell.replace(",", "."))
    return float(found[0]) if len(cell) <= 40 and (found := _YEAR.search(cell)) else None


def _named(columns: Sequence[str], names: Sequence[str]) -> str | None:
    words = {column: re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()) for column in columns}
    return next((column for name in names for column in columns if name in words[column]), None)
