"""A user's file as a stream of text, however it was packed and encoded."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson", ".json", ".txt")  # of the file to take from a zip
MAX_CELL_CHARACTERS = 10_000_000


class TextFile:
    def __init__(self, path: Path) -> None:
        import chardet

        with open_bytes(path, SUFFIXES) as stream:
            blocks = enumerate(iter(lambda: stream.read(1 << 16), b""))
            # Plain ASCII reads alike in every encoding, and the first accent may come megabytes in.
            telling = b"".join(islice((block for at, block in blocks if at == 0 or not block.isascii()), 4))
        found = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
        if found["encoding"] is None:
            raise UserError("The file is not text, a workbook or Parquet. Save the table as CSV and choose that file.")
        self._path, self._encoding = path, found["encoding"]

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        with open_bytes(self._path, SUFFIXES) as stream:
            try:
                yield io.TextIOWrapper(stream, encoding=self._encoding)
            except UnicodeDecodeError as error:
                raise UserError(
                    f"The file starts as {self._encoding} text but holds bytes that are not. Save it again in UTF-8."
                ) from error

    def start(self, characters: int) -> str:
        with self.open() as text:
            return text.read(characters)

    def lines(self, skip: int = 0) -> Iterator[str]:
        with self.open() as text:
            for line in islice(iter(lambda: text.readline(MAX_CELL_CHARACTERS), ""), skip, None):
                if len(line) == MAX_CELL_CHARACTERS:
                    raise UserError(
                        f"A line is longer than {MAX_CELL_CHARACTERS:,} characters. Split the text into more rows."
                    )
                yield line
