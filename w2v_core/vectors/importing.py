"""Converting a vector file into a stored model, a block of rows at a time, so that the matrix is never in memory.

gensim loads the binary format. Its loader allocates whatever a header claims and takes only a path, so each block goes
to it as a small file of its own.
"""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.lib.format import write_array_header_1_0
from numpy.typing import NDArray

from w2v_core.corpus.readers.text_file import ASK_FOR_ENCODING
from w2v_core.errors import UserError
from w2v_core.packed import open_bytes
from w2v_core.storage.files import remove_file
from w2v_core.vectors.formats import SUFFIXES, VectorFile
from w2v_core.vectors.lexicon import Lexicon
from w2v_core.vectors.model import Shape, lengths, save_words

READ_AHEAD = 1 << 16  # bytes
_BLOCK_NUMBERS = 1 << 18
_ENCODING_SAMPLE = 1000  # words
_LONGEST_KEY = 10_000
_CUT_AT = 25  # characters, at the least
_LONGEST_LINE = 1 << 20
_LONGEST_VECTOR = 1e18  # its square must fit a float32
_NUMBER = re.compile(rb"[-+]?\.?\d[-+.\deE]*")
_MEND = "Mend that row or download the file again."


class IncompleteError(UserError):
    def __init__(self, rows: int) -> None:
        super().__init__(f"The file is incomplete: it ends after {rows:,} words. Download it again, or import fewer.")
        self.rows = rows


class _Block(NamedTuple):
    words: list[str]
    vectors: NDArray[np.float32]


def convert(
    file: VectorFile, folder: Path, limit: int | None = None, on_rows: Callable[[int], object] = lambda rows: None
) -> Shape:
    """Store the file's first `limit` rows in `folder`. Of a word that is listed twice, the first vector is kept."""
    # A whole file is read to its very end, where a checksum may be.
    wanted = sys.maxsize if limit is None or limit >= (file.words or sys.maxsize) else limit
    seen: dict[str, None] = {}
    norms, read, foreign = [], 0, list[str]()
    with (
        open_bytes(file.path, SUFFIXES) as stream,
        (folder / "vectors.npy").open("wb") as matrix,
        np.errstate(over="ignore", invalid="ignore"),
    ):
        stream.read(file.start)
        _write_header(matrix, 0, file.dim)
        if file.binary:
            blocks = _binary_blocks(stream, file, wanted, folder / "block.bin")
        else:
            blocks = _text_blocks(stream, file, wanted)
        for words, vectors in blocks:
            foreign += islice(filterfalse(str.isascii, words), _ENCODING_SAMPLE - len(foreign))
            _check_encoding(foreign, file)
            new = _first_sightings(words, seen)
            norms.append(lengths(vectors := vectors[new]))
            if len(broken := np.flatnonzero(~(norms[-1] < _LONGEST_VECTOR))):
                at = new[broken[0]]
                raise UserError(f"{_row(read + at + 1, words[at])} holds NaN or an impossibly large number. {_MEND}")
            _check_count(file, read := read + len(words))
            matrix.write(vectors.astype("<f4", copy=False).data)
            on_rows(read)
        if read < min(file.words or 0, wanted):
            raise IncompleteError(read)
        matrix.seek(0)
        _write_header(matrix, len(seen), file.dim)  # NumPy leaves room in it for the number of rows to grow
    kept = list(seen)
    seen.clear()
    save_words(folder, kept, Lexicon(kept), np.concatenate(norms))
    return len(kept), file.dim


def _first_sightings(words: list[str], seen: dict[str, None]) -> list[int]:
    places = []
    for at, word in enumerate(words):
        if word not in seen:
            seen[word] = None
            places.append(at)
    return places


def _binary_blocks(stream: IO[bytes], file: VectorFile, wanted: int, scratch: Path) -> Iterator[_Block]:
    """A row is a key, a space and four bytes for each number. This only finds where a block of them ends."""
    dim, read, data, more = file.dim, 0, bytearray(), b"?"
    while more and read < wanted:
        keys: list[bytearray] = []
        end, most = 0, min(_BLOCK_NUMBERS // dim, wanted - read)
        while len(keys) < most and more:
            if (space := data.find(b" ", end)) >= 0 and space + 4 * dim < len(data):
                keys.append(data[end:space])
                end = space + 1 + 4 * dim
            elif len(data) - end > _LONGEST_KEY + 4 * dim:  # such as the zeros of a download that reserved its space
                raise _damaged(read + len(keys) + 1)
            else:
                data += (more := _read(stream.read, READ_AHEAD, read + len(keys)))
        if keys:
            yield _loaded_by_gensim(keys, data[:end], file, scratch)
        read, data = read + len(keys), data[end:]


def _loaded_by_gensim(keys: list[bytearray], rows: bytearray, file: VectorFile, scratch: Path) -> _Block:
    from gensim.models import KeyedVectors

    scratch.write_bytes(f"{len(keys)} {file.dim}\n".encode() + rows)
    loaded = KeyedVectors.load_word2vec_format(str(scratch), binary=True, encoding="latin-1")
    remove_file(scratch)
    words = [key.lstrip(b"\n").decode(file.encoding, "replace") for key in keys]
    if len(loaded.key_to_index) == len(keys):
        return _Block(words, loaded.vectors)
    return _Block(words, loaded[[key.lstrip(b"\n").decode("latin-1") for key in keys]])  # it dropped a repeated word


def _text_blocks(stream: IO[bytes], file: VectorFile, wanted: int) -> Iterator[_Block]:
    """A key with spaces, as GloVe's 840B file has, gets `_`."""
    dim, read, words, numbers = file.dim, 0, list[str](), list[float]()
    while read < wanted and (line := _read(stream.readline, _LONGEST_LINE, read)):
        if len(line) == _LONGEST_LINE:
            raise _damaged(read + 1)
        if not line.strip():
            continue
        fields = line.strip().split(file.separator)
        read, key = read + 1, len(fields) - dim
        if key < 1 or any(map(_NUMBER.fullmatch, fields[1:key])):
            key = 1
        word = (file.separator or b"_").join(fields[:key])
        if (file.quoted or file.separator) and len(word) > 2 and word[0] == word[-1] == ord('"'):
            word = re.sub(rb'["\\]"', b'"', word[1:-1])
        words.append(word.replace(b" ", b"_").decode(file.encoding, "replace"))
        try:
            numbers += map(float, fields[key:])
        except ValueError as error:
            raise _damaged(read) from error
        if len(fields) - key != dim:
            raise UserError(f"{_row(read, words[-1])} has {len(fields) - key} of {dim} numbers. {_MEND}")
        if len(numbers) >= _BLOCK_NUMBERS:
            yield _Block(words, np.array(numbers, np.float32).reshape(-1, dim))
            words, numbers = [], []
    if words:
        yield _Block(words, np.array(numbers, np.float32).reshape(-1, dim))


def _read(read: Callable[[int], bytes], size: int, rows: int) -> bytes:
    try:
        return read(size)
    except EOFError as error:  # the compressed stream broke off
        raise IncompleteError(rows) from error


def _check_encoding(foreign: list[str], file: VectorFile) -> None:
    """word2vec.c cuts a long key in mid-character, which is no sign of another encoding."""
    broken = [word for word in foreign if "\ufffd" in word and len(word) < _CUT_AT]
    if len(broken) > len(foreign) / 2:
        raise UserError(f'The file\'s words are not {file.encoding} text: one reads "{broken[0]}".', ASK_FOR_ENCODING)


def _check_count(file: VectorFile, read: int) -> None:
    if file.words and read > file.words:
        raise UserError(f"The file has more rows than the {file.words:,} in its first line. Mend that line.")
    if read > file.most_words:
        raise UserError(f"The file has too many words. Import at most the first {file.most_words:,}.")


def _damaged(row: int) -> UserError:
    return UserError(f"The file is damaged at row {row:,}. {_MEND}")


def _row(number: int, word: str) -> str:
    return f'Row {number:,} ("{word[:40]}")'


def _write_header(matrix: IO[bytes], words: int, dim: int) -> None:
    write_array_header_1_0(matrix, {"descr": "<f4", "fortran_order": False, "shape": (words, dim)})
