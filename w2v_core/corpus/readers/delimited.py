"""Rows from a delimited file, streamed. A row that doesn't fit is an error, never a shifted or lost row."""

import csv
import re
from collections.abc import Iterator, Mapping
from typing import Any

from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.layout import Layout, Row, find_layout, is_blank
from w2v_core.corpus.readers.text_file import MAX_CELL_CHARACTERS, TextFile
from w2v_core.errors import UserError

_LAYOUT_CHARACTERS = 1 << 18
_ONE_COLUMN = "\uffff"  # a separator that no text holds
_OFTEN_UNQUOTED = ("\t", "|", _ONE_COLUMN)
_SINGLE_QUOTED = re.compile(r"(^|[,;\t|])'[^'\n]*((''|\\')[^'\n]*)*'([,;\t|]\S|$)", re.MULTILINE)
_DOUBLE_QUOTED = re.compile(r'(^|[,;\t|])"', re.MULTILINE)
_INNER_BACKSLASHED_QUOTE = re.compile(r'(?<!\\)\\["\'](?![,;\t|]\S|"[^,;\t|\n]|$)')

Quoting = Mapping[str, Any]
_STANDARD: Quoting = {}
_BACKSLASHED: Quoting = {"escapechar": "\\"}  # as Spark and MySQL write
_UNQUOTED: Quoting = {"quoting": csv.QUOTE_NONE}

csv.field_size_limit(MAX_CELL_CHARACTERS)


class DelimitedFile:
    def __init__(self, file: TextFile, chosen: Reading) -> None:
        self._file = file
        lines = self._first_lines()
        start = "".join(lines)
        self._quotes = ['"', "'"] if _SINGLE_QUOTED.search(start) and not _DOUBLE_QUOTED.search(start) else ['"']
        self._has_backslashed_quotes = f"\\{self._quotes[-1]}" in start
        # For the layout alone, such a quote may as well be another letter.
        self.layout: Layout = find_layout(
            [_INNER_BACKSLASHED_QUOTE.sub("`", line) for line in lines], self._quotes[-1], chosen
        )

    def rows(self) -> Iterator[Row]:
        """Every row of data, each as wide as the header."""
        escapes = [_STANDARD, _BACKSLASHED] if self._has_backslashed_quotes else [_STANDARD]
        quotings: list[Quoting] = [{"quotechar": quote, **escape} for quote in self._quotes[::-1] for escape in escapes]
        if (self.layout.separator or _ONE_COLUMN) in _OFTEN_UNQUOTED:
            quotings.append(_UNQUOTED)
        # With a choice, take the first under which the whole file fits. If none does, the standard one says why.
        return self._rows(next(filter(self._fits, quotings), _STANDARD) if len(quotings) > 1 else _STANDARD)

    def _first_lines(self) -> list[str]:
        lines, size = [], 0
        for line in self._file.lines():
            lines.append(line)
            size += len(line)
            if size > _LAYOUT_CHARACTERS and (len(lines) >= 50 or size > MAX_CELL_CHARACTERS // 2):
                break
        return lines

    def _fits(self, quoting: Quoting) -> bool:
        try:
            for _ in self._rows(quoting):
                pass
        except UserError:
            return False
        return True

    def _rows(self, quoting: Quoting) -> Iterator[Row]:
        separator, width, above = self.layout.separator or _ONE_COLUMN, len(self.layout.columns), self.layout.data_line
        reader = csv.reader(self._file.lines(above), delimiter=separator, skipinitialspace=True, strict=True, **quoting)
        number, line = above + 1, above + 1  # the row as a spreadsheet counts it, and the line it starts on

        def misfit(problem: str, remedy: str) -> UserError:
            where = f"Row {number:,}" if number == line else f"Row {number:,} (line {line:,})"
            return UserError(f"{where} {problem}. {remedy}, then read the file again.")

        try:
            for row in reader:
                if is_blank(row):
                    if row == [""] and width == 1:
                        yield [""]
                elif len(row) != width:
                    raise misfit(
                        f"has {len(row)} {'field' if len(row) == 1 else 'fields'} where the table has {width} columns",
                        f"Mend or remove that row (text that holds {separator!r} or a line break needs double quotes)",
                    )
                elif separator in _OFTEN_UNQUOTED and any(_holds_rows(cell, separator, width) for cell in row):
                    raise csv.Error
                else:
                    yield row
                number, line = number + 1, above + reader.line_num + 1
        except csv.Error as error:
            raise misfit(
                f"has a double quote that is not closed properly, or a cell of over {MAX_CELL_CHARACTERS:,} characters",
                'Close the quote and write quotes inside a cell twice ("")',
            ) from error


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """True if a stray pair of quotes has wrapped whole rows into one cell."""
    return width > 1 and "\n" in cell and cell.count(separator) == (width - 1) * cell.count("\n")
