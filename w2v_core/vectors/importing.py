"""Converting a vector file into a stored model, a row at a time, so that the matrix is never in memory.

gensim parses the rows. Its public loader allocates the whole matrix, picks the compression by the file's name and
trusts the header, so this calls the two readers under it.
"""

import re
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import IO

import numpy as np
from gensim.models.keyedvectors import _word2vec_read_binary, _word2vec_read_text
from numpy.lib.format import write_array_header_1_0

from w2v_core.errors import UserError
from w2v_core.packed import open_bytes
from w2v_core.vectors.formats import SUFFIXES, VectorFile
from w2v_core.vectors.lexicon import Lexicon
from w2v_core.vectors.model import Shape, lengths, save_words

READ_AHEAD = 1 << 16  # bytes
_BLOCK_ROWS = 4096
_LONGEST_KEY = 10_000
_LONGEST_LINE = 1 << 20
_LONGEST_VECTOR = 1e18  # its square must fit a float32
_NUMBER = re.compile(rb"[-+]?\.?\d[-+.\deE]*")
_MEND = "Mend that row or download the file again."


class IncompleteError(UserError):
    def __init__(self, rows: int) -> None:
        super().__init__(f"The file is incomplete: it ends after {rows:,} words. Download it again, or import fewer.")
        self.rows = rows


def convert(
    file: VectorFile, folder: Path, limit: int | None = None, on_rows: Callable[[int], object] = lambda rows: None
) -> Shape:
    """Store the file's first `limit` rows in `folder`. Of a word that is listed twice, the first vector is kept."""
    whole = limit is None or (file.words is not None and limit >= file.words)
    with open_bytes(file.path, SUFFIXES) as stream, (folder / "vectors.npy").open("wb") as matrix:
        rows = _Rows(file, matrix, on_rows)
        stream.read(file.start)
        wanted = limit if limit and not whole else sys.maxsize  # to the very end, where a checksum may be
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                _read(file, stream, rows, wanted)
        except EOFError as error:
            if rows.next_index < (file.words or 0):
                raise IncompleteError(rows.next_index) from error
            stream.read(1)  # raises again if it was the compressed stream that broke off
        except ValueError as error:
            raise UserError(f"The file is damaged at row {rows.next_index + 1:,}. {_MEND}") from error
        rows.finish()
    words = list(rows.words)
    rows.words.clear()
    save_words(folder, words, Lexicon(words), np.frombuffer(rows.norms, np.float32))
    return len(words), file.dim


def _read(file: VectorFile, stream: IO[bytes], rows: "_Rows", wanted: int) -> None:
    if not file.binary:
        lines = _tidy_lines(stream, file.dim)
        _word2vec_read_text(
            SimpleNamespace(readline=lambda: next(lines, b"")), rows, None, wanted, file.dim, _Float, "replace", "utf-8"
        )
        return

    def read(size: int) -> bytes:
        # gensim would gather a row with no end for ever, such as the zeros of a download that reserved its space.
        if stream.tell() - file.start > rows.most_bytes + READ_AHEAD:
            raise ValueError
        return stream.read(size)

    _word2vec_read_binary(SimpleNamespace(read=read), rows, None, wanted, file.dim, np.float32, "replace", READ_AHEAD)


class _Float(float):
    """gensim calls `type(text).item()` for every number. NumPy's scalars would triple the time."""

    item = float.__float__


def _tidy_lines(stream: IO[bytes], dim: int) -> Iterator[bytes]:
    """gensim wants single spaces and no blank line. A key with spaces, as GloVe's 840B file has, gets `_`."""
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise ValueError
        if fields := line.split():
            key = len(fields) - dim
            if key > 1 and not any(map(_NUMBER.fullmatch, fields[1:key])):
                fields[:key] = [b"_".join(fields[:key])]
            yield b" ".join(fields)


class _Rows:
    """Stands in for the KeyedVectors that gensim fills: checks each row, and writes it to disk."""

    def __init__(self, file: VectorFile, matrix: IO[bytes], on_rows: Callable[[int], object]) -> None:
        self.next_index = 0  # rows read, with repeats
        self.most_bytes = _LONGEST_KEY + 4 * file.dim  # that the rows so far, and one more, can have taken
        self.words: dict[str, None] = {}
        self.norms = array("f")
        self._file, self._matrix, self._on_rows = file, matrix, on_rows
        self._block = np.empty((_BLOCK_ROWS, file.dim), "<f4")
        self._waiting: list[tuple[int, str]] = []
        self._write_header()

    def has_index_for(self, word: str) -> bool:
        return False  # repeats come to add_vector too, or gensim would miscount them against the limit

    def set_vecattr(self, word: str, name: str, value: object) -> None:
        """gensim makes up a count for each word."""

    def add_vector(self, word: str, vector: Sequence[float]) -> int:
        file = self._file
        self.next_index += 1
        self.most_bytes += 4 * file.dim + len(word.encode()) + 3
        if len(vector) != file.dim:  # NumPy would spread a single number over the row
            raise UserError(f"{_row(self.next_index, word)} has {len(vector)} of {file.dim} numbers. {_MEND}")
        if file.words and self.next_index > file.words:
            raise UserError(f"The file has more rows than the {file.words:,} in its first line. Mend that line.")
        if self.next_index > file.most_words:
            raise UserError(f"The file has too many words. Import at most the first {file.most_words:,}.")
        if word not in self.words:
            self.words[word] = None
            self._block[len(self._waiting)] = vector
            self._waiting.append((self.next_index, word))
            if len(self._waiting) == _BLOCK_ROWS:
                self._flush()
        return 0

    def finish(self) -> None:
        self._flush()
        self._matrix.seek(0)
        self._write_header()  # NumPy leaves room in it for the number of rows to grow

    def _flush(self) -> None:
        block = self._block[: len(self._waiting)]
        with np.errstate(over="ignore", invalid="ignore"):
            norms = lengths(block)
        if len(broken := np.flatnonzero(~(norms < _LONGEST_VECTOR))):
            raise UserError(f"{_row(*self._waiting[broken[0]])} holds NaN or an impossibly large number. {_MEND}")
        self._matrix.write(block.tobytes())
        self.norms.frombytes(norms.tobytes())
        self._waiting.clear()
        self._on_rows(self.next_index)

    def _write_header(self) -> None:
        header = {"descr": "<f4", "fortran_order": False, "shape": (len(self.words), self._file.dim)}
        write_array_header_1_0(self._matrix, header)


def _row(number: int, word: str) -> str:
    return f'Row {number:,} ("{word[:40]}")'
