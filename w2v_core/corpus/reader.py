"""Rows from a delimited file, streamed. A row that doesn't fit is an error, never a shifted or lost row."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from w2v_core.corpus.layout import Layout, Row, find_layout, is_blank
from w2v_core.corpus.unpack import encoding_of, open_text
from w2v_core.errors import UserError

MAX_CELL_CHARACTERS = 10_000_000
_LAYOUT_CHARACTERS = 1 << 18
_OFTEN_UNQUOTED = ("\t", "|")

csv.field_size_limit(MAX_CELL_CHARACTERS)


class DelimitedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._encoding = encoding_of(path)
        self.layout: Layout = find_layout(self._first_lines())

    def rows(self) -> Iterator[Row]:
        """Every row of data, each as wide as the header."""
        if self.layout.separator is None:
            return ([line.strip()] for line in self._lines(self.layout.data_line) if line.strip())
        if self.layout.separator in _OFTEN_UNQUOTED and not self._fits(quoted=True) and self._fits(quoted=False):
            return self._rows(quoted=False)
        return self._rows(quoted=True)

    def _lines(self, skip: int = 0) -> Iterator[str]:
        with open_text(self._path, self._encoding) as text:
            for line in islice(iter(lambda: text.readline(MAX_CELL_CHARACTERS), ""), skip, None):
                if len(line) == MAX_CELL_CHARACTERS:
                    raise UserError(
                        f"A line is longer than {MAX_CELL_CHARACTERS:,} characters. Split the text into more rows."
                    )
                yield line

    def _first_lines(self) -> list[str]:
        lines, size = [], 0
        for line in self._lines():
            lines.append(line)
            size += len(line)
            if size > _LAYOUT_CHARACTERS and (len(lines) >= 50 or size > MAX_CELL_CHARACTERS // 2):
                break
        return lines

    def _fits(self, *, quoted: bool) -> bool:
        try:
            for _ in self._rows(quoted=quoted):
                pass
        except UserError:
            return False
        return True

    def _rows(self, *, quoted: bool) -> Iterator[Row]:
        separator, width, above = self.layout.separator or ",", len(self.layout.columns), self.layout.data_line
        reader = csv.reader(
            self._lines(above),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        number, line = above + 1, above + 1  # the row as a spreadsheet counts it, and the line it starts on

        def misfit(problem: str, remedy: str) -> UserError:
            where = f"Row {number:,}" if number == line else f"Row {number:,} (line {line:,})"
            return UserError(f"{where} {problem}. {remedy}, then read the file again.")

        try:
            for row in reader:
                if is_blank(row):
                    if width == 1 and row:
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
    return "\n" in cell and cell.count(separator) == (width - 1) * cell.count("\n")
