"""Finding the table in a file: its separator, its header and its text column."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import takewhile
from statistics import median

from w2v_core.corpus.readers.choices import NO_SEPARATOR, SEPARATORS, Reading
from w2v_core.errors import UserError

Row = list[str]

MAX_COLUMNS = 2000
TEXT_NAMES = {"plot", "text", "body", "content", "review", "abstract", "summary", "description", "sentence", "document"}
MISSING = {"unknown", "none", "n/a", "na", "nan", "null", "tba", "tbd", "missing", "other", "-"}
_HEADER_SEARCH_ROWS = 20
_LINK = re.compile(r"(https?://|www\.)\S*")
_NUMBER_OR_DATE = re.compile(r"[-+$€£]?\d[\d.,:/ TZ%+-]*(?i:[ap]\.?m\.?)?( ?[A-Z]{3,4}([-+][\d:]+)?)?")


@dataclass(frozen=True)
class Layout:
    separator: str | None  # None: each line is one document
    columns: list[str]
    header: bool
    data_line: int  # how many lines lie above the first row of data
    notes: list[str]  # what was assumed, for the user to check


@dataclass(frozen=True)
class Contents:
    columns: list[str]
    rows: Iterable[Row]  # each as wide as `columns`
    notes: list[str]
    used: Reading = field(default_factory=Reading)
    sheets: list[str] = field(default_factory=list)
    own_columns: int | None = None  # the lab has added those after so many


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(f"The table has over {MAX_COLUMNS:,} columns. Keep the text and the few that you need.")


def cell_text(value: object) -> str:
    """A typed cell as a CSV would have it. A list, such as one of tokens or sentences, is joined by spaces."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()  # JSON can hold half an emoji
    if isinstance(value, list | tuple | dict):
        return " ".join(map(cell_text, value.values() if isinstance(value, dict) else value))
    if isinstance(value, bytes):
        return value.decode() if value.decode(errors="ignore").encode() == value else ""  # else a picture, say
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    return "" if value is None else str(value)


def is_blank(row: Row) -> bool:
    return not any(cell.strip() for cell in row)


def find_layout(lines: list[str], quote: str, chosen: Reading) -> Layout:
    """Work out the layout from the first lines of a file."""
    if declared := re.fullmatch(r'"?sep=([^"\s]|\t)"?\s*', "".join(lines[:1]), re.IGNORECASE):
        lines = ["\n", *lines[1:]]
    if not any(line.strip(' \t\n,;|"') for line in lines):
        raise UserError("The file is empty. Choose a CSV with one document in each row.")
    named = declared[1] if declared and chosen.separator is None else chosen.separator
    if named != NO_SEPARATOR:
        candidates = [SEPARATORS.get(named, named)] if named else list(SEPARATORS.values())
        parses = {one: rows for one in candidates if (rows := _parse(lines, one, quote))}
        fits = {one: _fit(rows, one, lines) for one, rows in parses.items()}
        if fits and (named or max(fits.values()) > (0, 0)):
            separator = max(fits, key=fits.__getitem__)
            return place_header(parses[separator], separator, chosen.header)
    return place_header({at: [line.strip()] for at, line in enumerate(lines) if line.strip()}, None, chosen.header)


def wordiness(cells: Sequence[str]) -> int:
    """Roughly how many letters of running text the cells hold. Links and lone codes count for little."""
    return sum(
        min(letters, 8) if cell.isascii() and " " not in cell.strip() else letters
        for cell in (_LINK.sub("", cell[:2000]) for cell in cells)
        if (letters := sum(map(str.isalpha, cell)) + cell.strip().count(" "))
    )


def _parse(lines: list[str], separator: str, quote: str) -> dict[int, Row]:
    """The rows that aren't blank, by the line on which each starts."""
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows, start = {}, 0
    for row in reader:
        if not is_blank(row):
            rows[start] = [cell.strip() for cell in row]
        start = reader.line_num
    return rows


def _usual_width(rows: dict[int, Row]) -> int:
    widths = Counter(len(row) for row in reversed(rows.values()))  # a tie goes to the rows below any title
    return widths.most_common(1)[0][0]


def _fit(rows: dict[int, Row], separator: str, lines: list[str]) -> tuple[float, int]:
    """How well a separator explains the lines: the share of rows of one width, then that width."""
    width = _usual_width(rows)
    first = next(iter(rows.values()))
    headed = len(first) > 1 and all(_is_label(cell) or not cell for cell in first)
    headed = headed or any(len(row) > 1 and _names_text(row) for row in list(rows.values())[:_HEADER_SEARCH_ROWS])
    share = sum(len(row) == width for row in rows.values()) / len(rows)
    if width < 2:
        return (0.01, 1) if len(first) > 1 and _names_text(first) else (0, 0)
    text = "".join(lines)
    if separator == "\t" and not any("\t" in line.lstrip() for line in lines):  # paragraphs that are indented
        return 0, 0
    punctuation = separator in ",;" and text.count(separator + " ") > 0.95 * text.count(separator)
    if not headed and (share < 0.6 or punctuation):
        return 0, 0
    if punctuation and share < 0.6 and not _names_text(first):
        return 0, 0
    return round(share, 1) + headed, width


def _is_label(cell: str) -> bool:
    return 0 < len(cell.split()) <= 4 and not _NUMBER_OR_DATE.fullmatch(cell) and cell[-1] not in ".!。"


def _names_text(row: Row) -> bool:
    return any(cell.lower() in TEXT_NAMES for cell in row) and all(len(cell) < 80 for cell in row)


def place_header(rows: dict[int, Row], separator: str | None, wanted: bool | None, *, by_line: bool = True) -> Layout:
    """`rows` go by the line on which each starts, or in a workbook by their number."""
    width = _usual_width(rows)
    columns = list(zip(*(row for row in rows.values() if len(row) == width), strict=True))
    starts = list(rows)
    top = list(rows.values())[:_HEADER_SEARCH_ROWS]
    above = next((at for at, row in enumerate(top) if sum(map(bool, row)) >= min(width, 2)), 0)  # the rest are titles
    header = None if wanted is False else _header_index(top, columns)
    if header is None and wanted:
        header = above
    if header is None:
        names, data_line = [""] * width, starts[above]
        notes = ["No header was found, so the first row is read as data."] * (wanted is None)
    else:
        above, names, notes = header, rows[starts[header]], []
        last = header + (below := _rows_that_describe(list(rows.values())[header + 1 :], width))
        data_line = starts[last] + 1 + by_line * sum(cell.count("\n") for cell in rows[starts[last]])
        if below:
            notes.append(f"The {below} {'row' if below == 1 else 'rows'} under the header only described the columns.")
        if width == 1 and not wanted and not _names_text(names):
            notes.append(f'The first line, "{names[0][:60]}", was taken for the name of the text.')
        if len(names) > width > 1 and not any(names[width:]):  # a separator after the last name only
            names = names[:width]
        elif len(names) < width and not any(any(column) for column in columns[len(names) :]):
            names = names + [""] * (width - len(names))  # a separator after each row of data only
        elif len(names) == width - 1:
            raise UserError(
                f"The header names {len(names)} columns, but row {header + 2} and most others have {width} fields. "
                f"If the rows start with a row name, as R writes them, add a name for it to the header. If the text "
                f"holds {separator!r}, it needs double quotes."
            )
    if above:
        notes.append(
            f"{above} {'row' if above == 1 else 'rows'} above the table {'was' if above == 1 else 'were'} left out."
        )
    return Layout(separator, distinct_names(names), header is not None, data_line, notes)


def _rows_that_describe(rows: list[Row], width: int) -> int:
    """A survey puts its questions under the header: words in every column that from then on holds only numbers."""
    data = [row for row in rows[2:] if len(row) == width]
    numeric = [at for at in range(width) if data and all(_NUMBER_OR_DATE.fullmatch(row[at]) for row in data)]
    if not numeric:
        return 0
    text = max(range(width), key=lambda at: wordiness([row[at] for row in data]))
    short = median(len(row[text]) for row in data) / 2

    def describes(row: Row) -> bool:
        worded = len(row) == width and all(
            re.search(r"[^\W\d]{3}", row[at]) and row[at].lower() not in MISSING for at in numeric
        )
        return worded and (len(row[text]) < short or row[text].endswith(("?", "}")))

    return sum(1 for _ in takewhile(describes, rows[:2]))


def _header_index(rows: list[Row], columns: list[tuple[str, ...]]) -> int | None:
    """Which of the first rows names the columns. Titles, export notes and group names may lie above it."""
    text = max(range(len(columns)), key=lambda column: wordiness(columns[column]))
    usual_length = median(len(cell) for cell in columns[text])
    numeric = [
        at
        for at, column in enumerate(columns)
        if sum(bool(_NUMBER_OR_DATE.fullmatch(cell)) for cell in column) >= max(1, len(column) / 2)
    ]

    def names_columns(row: Row) -> bool:
        # Beside a number and outside the text column, "review" is a value.
        named = text < len(row) and row[text].lower() in TEXT_NAMES
        if _names_text(row) and (named or not any(map(_NUMBER_OR_DATE.fullmatch, row))):
            return len(row) > 1 or len(columns) == 1
        if len(set(row) - {""}) < min(len(columns), 2):
            return False
        if len(row) == len(columns) and numeric:
            return any(row[at] for at in numeric) and not any(_NUMBER_OR_DATE.fullmatch(row[at]) for at in numeric)
        labels = all(_is_label(cell) or not cell for cell in row)
        return labels and (len(row) != len(columns) or len(row[text].split()) == 1 or len(row[text]) < usual_length / 2)

    def is_data(row: Row) -> bool:
        filled = len(set(row) - {""})
        if len(row) != len(columns) or filled < min(len(columns), 2):
            return False
        return filled > 2 or len(row[text]) >= usual_length / 2  # else a note, such as "Exported,2024-05-01"

    candidates = []
    for at, row in enumerate(rows):
        if names_columns(row):
            candidates.append(at)
        elif is_data(row):
            break
    return max(
        candidates,
        key=lambda at: (_names_text(rows[at]), len(rows[at]) == len(columns), len(set(rows[at]) - {""})),
        default=None,
    )


def distinct_names(names: Row) -> list[str]:
    distinct: list[str] = []
    for position, name in enumerate(names, start=1):
        name = " ".join(name.split()) or f"Column {position}"
        while name in distinct:
            name = f"{name} ({position})"
        distinct.append(name)
    return distinct
