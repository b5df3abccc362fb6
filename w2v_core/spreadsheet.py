"""CSV that a spreadsheet opens as it stands."""

import csv
import io
import re
from collections.abc import Iterable, Mapping

# Where a cell could start, also in a spreadsheet that splits this file at semicolons or tabs.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def csv_bytes(rows: Iterable[Mapping[str, object]]) -> bytes:
    """A cell is empty where its row lacks a column that others have.

    Text that would run as a formula gets an apostrophe in front. The BOM makes Excel read UTF-8.
    """
    rows = list(rows)
    header = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text)
    if header:
        writer.writerow(map(_cell, header))
    writer.writerows([_cell(row.get(name)) for name in header] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = " ".join(value)
    if isinstance(value, float):
        return float(f"{value:.6g}")
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
