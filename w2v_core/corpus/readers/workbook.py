"""Rows from an Excel workbook. Its header is found as a CSV's is."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from w2v_core.corpus.readers.layout import Contents, Row, cell_text, check_width, is_blank, place_header, wordiness
from w2v_core.corpus.readers.text_file import SUFFIXES
from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

_LAYOUT_ROWS = 300


def from_workbook(path: Path) -> Contents:
    """The visible sheet whose first rows hold the most running text."""
    with _opened(path) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        starts = {sheet.title: dict(islice(_filled_rows(sheet), _LAYOUT_ROWS)) for sheet in visible}
    title = max(starts, key=lambda name: sum(map(wordiness, starts[name].values())), default="")
    if not starts.get(title):
        raise UserError("The workbook is empty. Choose one with a document in each row.")
    width = max(map(len, starts[title].values()))
    check_width(width)
    layout = place_header({at: _padded(row, width) for at, row in starts[title].items()}, "\t", by_line=False)
    notes = [f'Only the sheet "{title}" was read. To use another, save it as a file of its own.'] * (
        sum(map(bool, starts.values())) > 1
    )

    def rows() -> Iterator[Row]:
        with _opened(path) as book:
            for at, row in _filled_rows(book[title]):
                if len(row) > width:
                    raise UserError(
                        f"Row {at + 1:,} has a cell to the right of the table. Remove it, or name its column."
                    )
                if at >= layout.data_line:
                    yield _padded(row, width)

    return Contents(layout.columns, rows(), notes + layout.notes)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    with open_bytes(path, SUFFIXES) as stream, warnings.catch_warnings(action="ignore"):  # of styles that it skips
        try:
            yield load_workbook(stream, read_only=True, data_only=True)
        except (KeyError, ValueError, TypeError, IndexError, SyntaxError, zipfile.BadZipFile, OSError) as error:
            raise UserError(
                "This is not an Excel workbook, or it is damaged. Save the table again as .xlsx or CSV."
            ) from error


def _filled_rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs write wrong ones, and rows would be lost
    for at, values in enumerate(sheet.iter_rows(values_only=True)):
        row = [cell_text(unescape(value) if isinstance(value, str) else value).strip() for value in values]
        if not is_blank(row):
            yield at, row[: 1 + max(column for column, cell in enumerate(row) if cell)]


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))
