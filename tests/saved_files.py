"""Three films, and the kinds of file that people save a table in."""

import csv
import io
import json
import re
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

HEADER = ["Year", "Title", "Plot"]
ROWS = [
    ["1950", "Fog", 'A café owner, tired of "luck", sails north; nobody follows.'],
    ["1961", "Two, Three", "The twins don’t speak.\nThen a letter comes from home."],
    ["1972", "Null", "Rain floods the mine and the night shift digs its way out."],
]


def saved(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(packed := io.BytesIO())
    return packed.getvalue()


def strict(book):
    archive = zipfile.ZipFile(io.BytesIO(book))
    usual = rb"schemas\.openxmlformats\.org/(spreadsheetml|officeDocument)/2006"
    return zipped({name: re.sub(usual, rb"purl.oclc.org/ooxml/\1", archive.read(name)) for name in archive.namelist()})


def parquet(records):
    pq.write_table(pa.Table.from_pylist(records), packed := io.BytesIO(), compression="zstd")
    return packed.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


RECORDS = [dict(zip(HEADER, [int(row[0]), *row[1:]], strict=True)) for row in ROWS]
