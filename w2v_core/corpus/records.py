"""Rows from formats that name their own fields: JSON Lines, a JSON list of records, and Parquet."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from w2v_core.corpus.layout import Contents, Row, cell_text, check_width, distinct_names
from w2v_core.corpus.text_file import SUFFIXES, TextFile
from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

MAX_JSON_CHARACTERS = 300_000_000  # a list is parsed whole; JSON Lines has no such limit
_PARQUET_ROWS = 256


def from_json(file: TextFile, start: str) -> Contents:
    """`start` is the file's first characters."""
    first, _, rest = start.lstrip().partition("\n")
    if first.rstrip().endswith("}") and rest.lstrip().startswith("{") and first.startswith("{"):
        return _tabled(lambda: (_parsed(line, at) for at, line in enumerate(file.lines()) if line.strip()))
    if len(text := file.start(MAX_JSON_CHARACTERS + 1)) > MAX_JSON_CHARACTERS:
        raise UserError(f"A JSON list may have {MAX_JSON_CHARACTERS:,} characters. Save it as JSON Lines instead.")
    records, notes = _parsed(text, 0), []
    if isinstance(records, dict):
        lists = [
            key for key, value in records.items() if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        if len(lists) == 1:
            records, notes = records[lists[0]], [f'The records were taken from "{lists[0]}".']
        elif lists or not any(isinstance(value, str) for value in records.values()):
            raise UserError('The JSON is not one list of records. Save it as [{"text": ...}, ...], or as JSON Lines.')
        else:
            records = [records]
    return _tabled(lambda: records, notes)


def from_parquet(path: Path) -> Contents:
    def records() -> Iterator[Any]:
        with open_bytes(path, SUFFIXES) as stream:
            try:
                for batch in pq.ParquetFile(stream).iter_batches(_PARQUET_ROWS):
                    yield from batch.to_pylist()
            except (pa.ArrowException, OSError, ValueError) as error:
                raise UserError("The Parquet file is damaged or incomplete. Save or download it again.") from error

    return _tabled(records)


def _parsed(text: str, lines_above: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = lines_above + min(error.lineno, len(text.rstrip().split("\n")))
        raise UserError(f"Line {line:,} is not valid JSON ({error.msg}). Mend it, then read the file again.") from error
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
    """`{"film": {"plot": ...}}` has the field `film.plot`. A bare string is a record with only a text."""
    if not isinstance(record, dict):
        if record is not None:
            yield "Text", record
        return
    for name, value in record.items():
        if isinstance(value, dict) and depth < 3:
            yield from ((f"{name}.{inner}", found) for inner, found in _fields(value, depth + 1))
        else:
            yield name, value
