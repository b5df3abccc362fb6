"""A user's file as a stream of text, however it was packed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[IO[str]]:
    with open_bytes(path, _TABLE_SUFFIXES) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding=encoding)
        except UnicodeDecodeError as error:
            raise UserError(
                f"The file starts as {encoding} text but holds bytes that are not. Save it again as CSV in UTF-8."
            ) from error


def encoding_of(path: Path) -> str:
    import chardet

    with open_bytes(path, _TABLE_SUFFIXES) as stream:
        blocks = enumerate(iter(lambda: stream.read(1 << 16), b""))
        # Plain ASCII reads alike in every encoding, and the first accent may come megabytes in.
        telling = b"".join(islice((block for at, block in blocks if at == 0 or not block.isascii()), 4))
    encoding = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"]
    if encoding is None:
        raise UserError("The file is not text. Save the table as CSV and choose that file.")
    return encoding
