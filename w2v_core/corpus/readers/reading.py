"""A user's file as columns and rows. The content decides the format, not the name."""

import re
from pathlib import Path
from zipfile import ZipExtFile

from w2v_core.corpus.readers import prose, records, workbook
from w2v_core.corpus.readers.delimited import DelimitedFile
from w2v_core.corpus.readers.layout import Contents, check_width
from w2v_core.corpus.readers.text_file import MAX_CELL_CHARACTERS, SUFFIXES, TextFile
from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

_JSON = re.compile(r'\s*(\[\s*)?\{\s*["\'}]|\s*\[\s*("[^"\\]*(\\.[^"\\]*)*"\s*[,\]]|\]\s*$)')
_JSON_ROWS = re.compile(r'\s*\[\s*\[\s*["\d]|\s*\[["\d][^\n]*\]\s*\n\[["\d][^\n]*\]\s*(\n|$)')
_JSON_UNDER_NOTES = re.compile(r'([^"\n]{0,200}\n){1,9}?(\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_file(path: Path) -> Contents:
    with open_bytes(path, SUFFIXES) as stream:
        magic = stream.read(8)
        notes = [f"From the zip, {stream.name} was read."] if isinstance(stream, ZipExtFile) else []
    found = _contents(path, magic)
    header = [name.lower() for name in found.columns]
    # Files that were joined end to end repeat their header.
    rows = (
        row for row in found.rows if row[0].strip().lower() != header[0] or [c.strip().lower() for c in row] != header
    )
    return Contents(found.columns, rows, notes + found.notes)


def _contents(path: Path, magic: bytes) -> Contents:
    if magic.startswith((b"{\\rtf", b"%PDF-")):
        raise UserError("This is an RTF or PDF document. Save its text as plain text, and choose that file.")
    if magic.startswith(b"PAR1"):
        return records.from_parquet(path)
    if magic.startswith(b"PK\x03\x04"):
        return workbook.from_workbook(path)
    if magic.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError("This is an old Excel file (.xls), or one with a password. Save it as .xlsx or CSV.")
    file = TextFile(path)
    start = file.start(MAX_CELL_CHARACTERS)
    if _JSON_ROWS.match(start):
        raise UserError(records.UNNAMED)
    if _JSON.match(start) or records.is_strings(start):
        return records.from_json(file, start)
    if _JSON_UNDER_NOTES.match(start):
        raise UserError("The file looks like JSON under a title, a comment or a code fence. Remove those lines.")
    if len(start) == MAX_CELL_CHARACTERS and "\n" not in start and start.count(" ") > len(start) / 50:
        return prose.unbroken(file)
    table = DelimitedFile(file)
    if len(table.layout.columns) == 1 and prose.is_wrapped(start[: 1 << 18].split("\n")):
        return prose.paragraphs(file)
    check_width(len(table.layout.columns))
    return Contents(table.layout.columns, table.rows(), table.layout.notes)
