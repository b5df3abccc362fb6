"""Rows from an Excel workbook. Its header is found as a CSV's is."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.layout import Contents, Row, cell_text, check_width, is_blank, place_header, wordiness
from w2v_core.errors import UserError
from w2v_core.packed import File

_LAYOUT_ROWS = 300
# Strict Open XML is the same markup under other namespaces, which openpyxl doesn't know.
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL_NAMESPACES = {
    _STRICT + b"spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    _STRICT + b"officeDocument/relationships": b"http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}


def from_workbook(file: File, chosen: Reading) -> Contents:
    """Unless one is chosen, the visible sheet whose first rows hold the most running text."""
    with _opened(file) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        starts = {sheet.title: top for sheet in visible if (top := dict(islice(_filled_rows(sheet), _LAYOUT_ROWS)))}
    if not starts:
        raise UserError("The workbook is empty. Choose one with a document in each row.")
    wanted = [name for name in starts if chosen.sheet is None or name.casefold() == chosen.sheet.strip().casefold()]
    if not wanted:
        raise UserError(f'There is no sheet "{chosen.sheet}" with any rows. Choose one of: {", ".join(starts)}.')
    title = max(wanted, key=lambda name: sum(map(wordiness, starts[name].values())))
    width = max(map(len, starts[title].values()))
    check_width(width)
    padded = {at: _padded(row, width) for at, row in starts[title].items()}
    layout = place_header(padded, "\t", chosen.header, by_line=False)
    notes = [f'Only the sheet "{title}" was read, of {len(starts)}.'] * (len(wanted) > 1)

    def rows() -> Iterator[Row]:
        with _opened(file) as book:
            for at, row in _filled_rows(book[title]):
                if len(row) > width:
                    raise UserError(
                        f"Row {at + 1:,} has a cell to the right of the table. Remove it, or name its column."
                    )
                if at >= layout.data_line:
                    yield _padded(row, width)

    return Contents(layout.columns, rows(), notes + layout.notes, Reading(header=layout.header, sheet=title), [*starts])


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    from openpyxl import load_workbook

    with file.open() as stream, warnings.catch_warnings(action="ignore"):  # of styles that it skips
        try:
            yield load_workbook(_in_usual_namespaces(stream), read_only=True, data_only=True)
        except (KeyError, ValueError, TypeError, IndexError, SyntaxError, zipfile.BadZipFile, OSError) as error:
            raise UserError(
                "This is not an Excel workbook, or it is damaged. Save the table again as .xlsx or CSV."
            ) from error


def _in_usual_namespaces(stream: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(stream)
    if _STRICT not in archive.read("_rels/.rels"):
        return stream
    with zipfile.ZipFile(converted := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for strict, usual in _USUAL_NAMESPACES.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return converted


def _filled_rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs write wrong ones, and rows would be lost
    for at, values in enumerate(sheet.iter_rows(values_only=True)):
        row = [cell_text(unescape(value) if isinstance(value, str) else value).strip() for value in values]
        if not is_blank(row):
            yield at, row[: 1 + max(column for column, cell in enumerate(row) if cell)]


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))
