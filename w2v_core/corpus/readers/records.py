"""Rows from formats that name their own fields: JSON Lines, a JSON list of records, and Parquet."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from w2v_core.corpus.readers.layout import Contents, Row, cell_text, check_width, distinct_names
from w2v_core.corpus.readers.text_file import TextFile
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.packed import File

MAX_JSON_CHARACTERS = 300_000_000  # a list is parsed whole; JSON Lines has no such limit
_UNNAMED = 'The JSON holds lists, whose fields have no names. Save records, as in [{"text": ...}, ...].'
_PARQUET_ROWS = 256
_NEARLY_ALL = 0.8
_SPACES_IN_TOKEN = 3
_STRING = re.compile(r'"([^"\\]|\\["\\/bfnrtu])*"')


def from_json(file: TextFile, start: str) -> Contents:
    """`start` is the file's first characters."""
    first, _, rest = start.lstrip().partition("\n")
    if (first[0], first.rstrip()[-1], rest.lstrip()[:1]) in (("{", "}", "{"), ('"', '"', '"'), ("[", "]", "[")):
        return _tabled(lambda: (_parsed(line, at) for at, line in enumerate(file.lines()) if line.strip()))
    if len(text := file.start(MAX_JSON_CHARACTERS + 1)) > MAX_JSON_CHARACTERS:
        raise UserError(f"A JSON list may have {MAX_JSON_CHARACTERS:,} characters. Save it as JSON Lines instead.")
    records, notes = _parsed(text, 0), list[str]()
    if isinstance(records, dict):
        records, notes = _records_in(records)
    return _tabled(lambda: records, notes)


def is_strings(start: str) -> bool:
    """One JSON string on each line. Only its backslashes tell that from a quoted CSV of one column."""
    lines = start.strip().split("\n", 200)[:-1]
    return any("\\" in line for line in lines) and all(_STRING.fullmatch(line.strip()) for line in lines)


def _records_in(whole: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """A table as pandas saves one; or where nearly all the text is: in one field, or in `"title": "text"` pairs."""
    names, rows, values = whole.get("columns"), whole.get("data"), list(whole.values())
    if isinstance(names, list) and isinstance(rows, list) and _all_of(list, rows):
        return [dict(zip(map(cell_text, names), row, strict=False)) for row in rows], []
    if "schema" in whole and isinstance(rows, list):
        return rows, []
    if all(isinstance(one, list) and not _all_of(dict, one) for one in values):
        lengths = sorted(len(cell_text(one)) for one in values)
        if len(set(map(len, values))) <= 1:
            note = f"Each list was taken for a column: {some_of(list(whole))}. Only one is the text."
            return [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)], [note] * (len(values) > 1)
        if lengths[-1] < _NEARLY_ALL * sum(lengths):
            return [{"Name": name, "Text": text} for name, texts in whole.items() for text in texts], []
    if all(isinstance(one, dict) and not any(_all_of(dict, cell) for cell in one.values()) for one in values):
        return _by_key(whole), []
    fields = dict(_fields(whole))
    sizes = {name: len(cell_text(value)) for name, value in fields.items()}
    largest = max(sizes, key=sizes.__getitem__, default="")
    if fields and sizes[largest] >= _NEARLY_ALL * sum(sizes.values()):
        if isinstance(found := fields[largest], list):
            return found, [f'The records were taken from "{largest}".']
        return [whole], []
    if all(isinstance(value, str) for value in whole.values()):
        return [{"Name": name, "Text": value} for name, value in whole.items()], ["Each name and its text is a row."]
    raise UserError('The JSON is not one list of records. Save it as [{"text": ...}, ...], or as JSON Lines.')


def _all_of(kind: type, values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(value, kind) for value in values)


def _by_key(outer: dict[str, dict[str, Any]]) -> list[Any]:
    """The outer keys name either the rows or the columns: whichever puts more of the text into one column."""
    inner: dict[str, dict[str, Any]] = {}
    for name, cells in outer.items():
        for key, cell in cells.items():
            inner.setdefault(key, {})[name] = cell
    by_outer, by_inner = (max(map(len, map(cell_text, one.values())), default=0) for one in (outer, inner))
    return [{"Key": key, **cells} for key, cells in (inner if by_outer > by_inner else outer).items()]


def from_parquet(file: File) -> Contents:
    def records() -> Iterator[Any]:
        with file.open() as stream:
            try:
                for batch in pq.ParquetFile(stream).iter_batches(_PARQUET_ROWS):
                    columns = zip(*map(_values, batch.columns), strict=True)
                    yield from (dict(zip(batch.column_names, row, strict=True)) for row in columns)
            except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
                raise UserError("The Parquet file is damaged or incomplete. Save or download it again.") from error

    return _tabled(records)


def _values(column: pa.Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except (OverflowError, ValueError):  # a date that Python can't hold
        return list(column.cast(pa.string()).to_pylist())


def _parsed(text: str, lines_above: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = lines_above + min(error.lineno, len(text.rstrip().split("\n")))
        raise UserError(
            f"Line {line:,} is not valid JSON ({error.msg.removesuffix(' starting at')}). Mend it."
        ) from error
    except (RecursionError, ValueError) as error:
        raise UserError("The JSON is nested too deeply, or holds an endless number. Save plain records.") from error


def _tabled(records: Callable[[], Iterable[Any]], notes: Iterable[str] = ()) -> Contents:
    """Read twice: a field may first turn up in the last record. Its name may vary in letter case."""
    names: dict[str, str] = {}
    for record in records():
        for name, _ in _fields(record):
            names.setdefault(name.strip().lower(), name)
        check_width(len(names))
    if not names:
        raise UserError("The file holds no records. Choose one with a document in each.")

    def row(record: Any) -> Row:
        cells = dict.fromkeys(names, "")
        for name, value in _fields(record):
            key = name.strip().lower()
            cells[key] = f"{cells[key]} {cell_text(value)}" if cells[key] else cell_text(value)
        return list(cells.values())

    return Contents(distinct_names([cell_text(name) for name in names.values()]), map(row, records()), list(notes))


def _fields(record: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """`{"film": {"plot": ...}}` has the field `film.plot`. A string or a list of tokens is only a text."""
    if isinstance(record, list) and any(cell_text(cell).count(" ") > _SPACES_IN_TOKEN for cell in record):
        raise UserError(_UNNAMED)
    if not isinstance(record, dict):
        if record is not None:
            yield "Text", record
        return
    for name, value in record.items():
        if isinstance(value, dict) and depth < 3:
            yield from ((f"{name}.{inner}", found) for inner, found in _fields(value, depth + 1))
        else:
            yield name, value
