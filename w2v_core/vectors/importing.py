"""Converting a vector file into a stored model, a block of rows at a time, so that the matrix is never in memory.

gensim loads the binary format. Its loader allocates whatever a header claims and takes only a path, so each block goes
to it as a small file of its own.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib.format import write_array_header_1_0
from numpy.typing import NDArray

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


class _Row(NamedTuple):
    number: int  # from 1
    word: str
    content: Any  # a binary row as it stands, or a text row's numbers

    def __str__(self) -> str:
        return f'Row {self.number:,} ("{self.word[:40]}")'


def convert(
    file: VectorFile, folder: Path, limit: int | None = None, on_rows: Callable[[int], object] = lambda rows: None
) -> Shape:
    """Store the file's first `limit` rows in `folder`. Of a word that is listed twice, the first vector is kept."""
    words: dict[str, None] = {}
    norms = []
    with open_bytes(file.path, SUFFIXES) as stream, (folder / "vectors.npy").open("wb") as matrix:
        stream.read(file.start)
        _write_header(matrix, 0, file.dim)
        rows = _first_of_each(_counted(file, stream, limit), words)
        while block := list(islice(rows, _BLOCK_ROWS)):
            with np.errstate(over="ignore", invalid="ignore"):
                vectors = _vectors(file, block, folder / "block.bin")
                norms.append(lengths(vectors))
            if len(broken := np.flatnonzero(~(norms[-1] < _LONGEST_VECTOR))):
                raise UserError(f"{block[broken[0]]} holds NaN or an impossibly large number. {_MEND}")
            matrix.write(vectors.astype("<f4", copy=False).tobytes())
            on_rows(block[-1].number)
        matrix.seek(0)
        _write_header(matrix, len(words), file.dim)  # NumPy leaves room in it for the number of rows to grow
    listed = list(words)
    words.clear()
    save_words(folder, listed, Lexicon(listed), np.concatenate(norms))
    return len(listed), file.dim


def _vectors(file: VectorFile, block: list[_Row], scratch: Path) -> NDArray[np.float32]:
    if not file.binary:
        return np.array([row.content for row in block], np.float32)
    from gensim.models import KeyedVectors

    scratch.write_bytes(b"".join([f"{len(block)} {file.dim}\n".encode(), *(row.content for row in block)]))
    loaded = KeyedVectors.load_word2vec_format(str(scratch), binary=True, unicode_errors="replace")
    scratch.unlink()
    return np.asarray(loaded.vectors)


def _first_of_each(rows: Iterator[_Row], seen: dict[str, None]) -> Iterator[_Row]:
    for row in rows:
        if row.word not in seen:
            seen[row.word] = None
            yield row


def _counted(file: VectorFile, stream: IO[bytes], limit: int | None) -> Iterator[_Row]:
    """Holds the rows to the header's count and to the limits. A whole file is read to its end, where a CRC may be."""
    whole = limit is None or (file.words is not None and limit >= file.words)
    read, most = 0, file.most_words
    try:
        for row in islice((_binary_rows if file.binary else _text_rows)(stream, file.dim), None if whole else limit):
            read = row.number
            if file.words and read > file.words:
                raise UserError(f"The file has more rows than the {file.words:,} in its first line. Mend that line.")
            if read > most:
                raise UserError(f"The file has too many words. Import at most the first {most:,}.")
            yield row
    except EOFError as error:  # the compressed stream broke off
        raise IncompleteError(read) from error
    except ValueError as error:
        raise UserError(f"The file is damaged at row {read + 1:,}. {_MEND}") from error
    if file.words and read < min(file.words, limit or file.words):
        raise IncompleteError(read)


def _binary_rows(stream: IO[bytes], dim: int) -> Iterator[_Row]:
    """A key, a space and four bytes for each number."""
    number, waiting = 0, b""
    while more := stream.read(READ_AHEAD):
        waiting, start = waiting + more, 0
        while (space := waiting.find(b" ", start)) >= 0 and (end := space + 1 + 4 * dim) <= len(waiting):
            number += 1
            yield _Row(number, waiting[start:space].decode(errors="replace").lstrip("\n"), waiting[start:end])
            start = end
        # A row with no end, such as the zeros of a download that reserved its space.
        if len(waiting := waiting[start:]) > _LONGEST_KEY + 4 * dim:
            raise ValueError


def _text_rows(stream: IO[bytes], dim: int) -> Iterator[_Row]:
    """A key with spaces, as GloVe's 840B file has, gets `_`."""
    number = 0
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise ValueError
        if fields := line.split():
            number, key = number + 1, len(fields) - dim
            if key < 1 or any(map(_NUMBER.fullmatch, fields[1:key])):
                key = 1
            row = _Row(number, b"_".join(fields[:key]).decode(errors="replace"), list(map(float, fields[key:])))
            if len(row.content) != dim:
                raise UserError(f"{row} has {len(row.content)} of {dim} numbers. {_MEND}")
            yield row


def _write_header(matrix: IO[bytes], words: int, dim: int) -> None:
    write_array_header_1_0(matrix, {"descr": "<f4", "fortran_order": False, "shape": (words, dim)})
