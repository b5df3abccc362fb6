"""One file as columns and rows. The content decides the format, not the name."""

import re
from dataclasses import replace

from msgspec import structs

from w2v_core.corpus.readers import prose, records, workbook
from w2v_core.corpus.readers.choices import NO_SEPARATOR, Reading, separator_name
from w2v_core.corpus.readers.delimited import DelimitedFile
from w2v_core.corpus.readers.layout import Contents, check_width
from w2v_core.corpus.readers.text_file import MAX_CELL_CHARACTERS, TextFile
from w2v_core.errors import UserError
from w2v_core.packed import ZIP, File

_JSON = re.compile(r'\s*(\[\s*)?\{\s*["\'}]|\s*\[\s*("[^"\\]*(\\.[^"\\]*)*"\s*[,\]]|\]\s*$)')
_JSON_ROWS = re.compile(r'\s*\[\s*\[\s*["\d]|\s*\[["\d][^\n]*\]\s*\n\[["\d][^\n]*\]\s*(\n|$)')
_JSON_UNDER_NOTES = re.compile(r'([^"\n]{0,200}\n){1,9}?(\[\s*)?\{\s*"[^"\n]*"\s*:')
_MARKUP = re.compile(r"\s*(<!doctype html|<html|<\?xml)", re.IGNORECASE)
_WIKIEXTRACTOR = re.compile(r"\s*<doc [^\n]*>\n")
_START = 1 << 20  # characters


def read_file(file: File, chosen: Reading) -> Contents:
    found = _contents(file, chosen)
    if not found.used.header:
        return found
    header = [name.lower() for name in found.columns]
    # Files that were joined end to end repeat their header.
    rows = (
        row for row in found.rows if row[0].strip().lower() != header[0] or [c.strip().lower() for c in row] != header
    )
    return replace(found, rows=rows)


def _contents(file: File, chosen: Reading) -> Contents:
    with file.open() as stream:
        magic = stream.read(262)
    if magic.startswith((b"{\\rtf", b"%PDF-")):
        raise UserError("This is an RTF or PDF document. Save its text as plain text, and choose that file.")
    if magic[257:] == b"ustar":
        raise UserError("This is a tar archive. Unpack it, and choose the folder or a zip of it.")
    if magic.startswith(b"PAR1"):
        return records.from_parquet(file)
    if magic.startswith(ZIP):
        return workbook.from_workbook(file, chosen)
    if magic.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError("This is an old Excel file (.xls), or one with a password. Save it as .xlsx or CSV.")
    text = TextFile(file, chosen.encoding)
    found = _from_text(text, chosen)
    return replace(found, used=structs.replace(found.used, encoding=text.encoding))


def _from_text(file: TextFile, chosen: Reading) -> Contents:
    start = file.start(_START)
    if chosen.separator is None:
        if _JSON_ROWS.match(start) or _JSON.match(start) or records.is_strings(start):
            return records.from_json(file, file.start(MAX_CELL_CHARACTERS))
        if _JSON_UNDER_NOTES.match(start):
            raise UserError("The file looks like JSON under a title, a comment or a code fence. Remove those lines.")
        if _MARKUP.match(start):
            raise UserError("This is one web page or XML file, not a table. Choose a folder of them, or a CSV.")
        if _WIKIEXTRACTOR.match(start):
            return prose.wiki_articles(file)
    if len(start) > prose.PIECE and "\n" not in start.strip():
        return prose.unbroken(file)
    table = DelimitedFile(file, chosen)
    layout = table.layout
    if len(layout.columns) == 1 and chosen.separator is None and prose.is_wrapped(start[: 1 << 18].split("\n")):
        return prose.paragraphs(file)
    check_width(len(layout.columns))
    used = Reading(separator=separator_name(layout.separator or NO_SEPARATOR), header=layout.header)
    return Contents(layout.columns, table.rows(), layout.notes, used)
