"""A user's file as a stream of text. Where its encoding is in doubt the user is asked, so no word is garbled."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

from w2v_core.corpus.readers.choices import ENCODINGS, encoding_named
from w2v_core.errors import Remedy, UserError
from w2v_core.packed import File

MAX_CELL_CHARACTERS = 10_000_000
ASK_FOR_ENCODING = Remedy(
    "Save it again in UTF-8, or name its encoding, as in encoding='cp1252'.",
    "Save it again in UTF-8, or name its encoding, as in --encoding cp1252.",
    "Save it again in UTF-8, or choose its encoding.",
)
_GUESSED = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"]
_BLOCK = 1 << 16
_BLOCKS_SAMPLED = 16
_WORDS_SAMPLED = 10_000
_SURELY_UTF8 = re.compile(rb"[a-z]{2}(\xc3[\xa0-\xbf]|\xe2\x80\x99)[a-z]")
_AS_LIKELY = 0.98  # of the best guess's confidence
_AS_LIKELY_IF_USUAL = 0.85  # for Windows-1252, which most such files are in


class NotTextError(UserError):
    pass


class TextFile:
    def __init__(self, file: File, encoding: str | None = None) -> None:
        self._file = file
        self.encoding = encoding or _guessed_encoding(_telling_bytes(file))

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        try:
            with self._opened("strict") as text:
                yield text
        except UnicodeError as error:
            where = f"Line {line:,}" if (line := self._broken_line()) else "The file"
            raise UserError(f"{where} holds bytes that are not {self.encoding} text.", ASK_FOR_ENCODING) from error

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

    @contextmanager
    def _opened(self, errors: str) -> Iterator[IO[str]]:
        with self._file.open() as stream:
            yield io.TextIOWrapper(stream, "utf-8-sig" if self.encoding == "utf-8" else self.encoding, errors)

    def _broken_line(self) -> int | None:
        try:
            with self._opened("surrogateescape") as text:
                lines = enumerate(iter(lambda: text.readline(MAX_CELL_CHARACTERS), ""), start=1)
                return next((at for at, line in lines if re.search("[\udc80-\udcff]", line)), None)
        except UnicodeError:
            return None


def _telling_bytes(file: File) -> bytes:
    """Plain ASCII reads alike in every encoding and drowns the evidence, and the first accent may be megabytes in."""
    with file.open() as stream:
        if b"\0" in (first := stream.read(_BLOCK)):  # UTF-16, or no text at all
            return first
        stream.seek(0)
        blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(_BLOCK), b"")
        sample = b" ".join(islice((block for block in blocks if not block.isascii()), _BLOCKS_SAMPLED))
    words = sample.split()
    near = {at + step for at, word in enumerate(words) if not word.isascii() for step in range(-2, 3)}
    return b" ".join(words[at] for at in sorted(near & set(range(len(words))))[:_WORDS_SAMPLED])


def _guessed_encoding(telling: bytes) -> str:
    # No detector copes with UTF-8 that holds stray bytes. Read as UTF-8, such a file is refused at its bad line.
    as_utf8 = telling.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if b"\0" not in telling and (sound >= broken or _SURELY_UTF8.search(telling)):
        return "utf-8"
    import chardet

    best, *others = chardet.detect_all(telling, ignore_threshold=True, prefer_superset=True, include_encodings=_GUESSED)
    if best["encoding"] is None:
        raise NotTextError("The file is not text, a workbook or Parquet. Save the table as CSV and choose that file.")
    chosen = encoding_named(best["encoding"])
    for other in filter(lambda other: other["encoding"], others):
        rival = encoding_named(str(other["encoding"]))
        if other["confidence"] >= best["confidence"] * (_AS_LIKELY_IF_USUAL if rival == "cp1252" else _AS_LIKELY):
            readings = (re.findall(r"\w+", telling.decode(one, "replace")) for one in (chosen, rival))
            if pair := next((pair for pair in zip(*readings, strict=False) if pair[0] != pair[1]), None):
                raise UserError(
                    f'The encoding is unclear: it reads "{pair[0][:30]}" in {chosen}, "{pair[1][:30]}" in {rival}.',
                    ASK_FOR_ENCODING,
                )
    return chosen
