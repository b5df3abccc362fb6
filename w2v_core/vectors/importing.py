"""Reading word2vec files with gensim, and checking what gensim takes on trust."""

import lzma
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gensim import utils
from gensim.models import KeyedVectors

from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

MAX_DIM = 4096
MAX_WORDS = 20_000_000
MAX_NUMBERS = 1_500_000_000  # 6 GB; GoogleNews has 900 million
_MAGIC = {".gz": b"\x1f\x8b", ".bz2": b"BZh", ".xz": b"\xfd7zXZ"}
_LONGEST_VECTOR = 1e18  # its square must fit a float32


@dataclass(frozen=True)
class VectorFile:
    path: Path
    binary: bool
    words: int | None  # as the header claims; None without a header, as in GloVe's files
    dim: int


def examine(path: Path) -> VectorFile:
    """Learn the format from the first bytes. gensim would load text as binary garbage without a word."""
    path = path.absolute()  # gensim opens URLs too; an absolute path never looks like one
    start = _first_bytes(path)
    header, _, body = start.partition(b"\n")
    if not start.strip():
        raise UserError("The file is empty. Download the vectors again.")
    if re.match(rb"\s*(<!doctype|<html|<\?xml|<head)", start, re.IGNORECASE):
        raise UserError("This is a web page, not vectors: the download failed. Download the file again.")
    if start.startswith(b"\x80"):
        raise UserError(
            "This is a pickled gensim model, and opening a pickle can run any code. If you trust it, convert it: "
            'm = gensim.utils.SaveLoad.load(path); getattr(m, "wv", m).save_word2vec_format("vectors.bin", binary=True)'
        )
    if sizes := re.fullmatch(rb"\s*(\d{1,18})\s+(\d{1,18})\s*", header):
        numbers = body.partition(b"\n")[0].partition(b" ")[2]
        binary = not numbers.isascii() or bool(re.search(rb"[\x00-\x08\x0e-\x1f]", body[:4096]))
        return VectorFile(path, binary, int(sizes[1]), int(sizes[2]))
    if re.fullmatch(rb"\S+( [-+.\deE]+){2,}\s*", header):
        return VectorFile(path, False, None, len(header.split()) - 1)
    raise UserError("This is not a file of word vectors. Choose word2vec's binary or text format, such as .bin.gz.")


def read_vectors(
    file: VectorFile, name: str, limit: int | None = None, on_progress: Callable[[float], object] | None = None
) -> Model:
    """The file's first `limit` words. Of a word that is listed twice, the first vector is kept."""
    if limit is not None and limit < 1:
        raise UserError(f"The limit can't be {limit}. Choose 1 or more words, or no limit for all of them.")
    _check_size(file, limit)
    rows_read = 0

    class Checked(KeyedVectors):
        def has_index_for(self, key: str) -> bool:  # gensim asks this once for each row
            nonlocal rows_read
            rows_read += 1
            if on_progress and rows_read % 20_000 == 0:
                on_progress(rows_read / len(self.vectors))
            return key in self.key_to_index

        def add_vector(self, key: str, vector: Any) -> Any:
            if len(vector) != self.vector_size:  # NumPy would spread a single number over the row
                raise UserError(
                    f'Row {rows_read:,} ("{key[:40]}") has {len(vector)} of {self.vector_size} numbers. '
                    "Mend that row or download the file again."
                )
            return super().add_vector(key, vector)

    try:
        loaded = Checked.load_word2vec_format(
            str(file.path), binary=file.binary, limit=limit, no_header=file.words is None, unicode_errors="replace"
        )
    except EOFError as error:
        raise UserError(
            f"The file is incomplete: it ends after {rows_read:,} words. Download it again, or import fewer words."
        ) from error
    except (ValueError, OSError, zlib.error, lzma.LZMAError) as error:
        raise UserError(f"The file is damaged at row {rows_read + 1:,}. Mend that row or download it again.") from error
    size = len(loaded.key_to_index)  # each repeated word leaves an empty row at the end
    with np.errstate(over="ignore", invalid="ignore"):
        model = Model.of(name, loaded.index_to_key[:size], loaded.vectors[:size])
    if len(broken := np.flatnonzero(~(model.norms < _LONGEST_VECTOR))):
        raise UserError(
            f'Row {broken[0] + 1:,} ("{model.words[broken[0]][:40]}") holds NaN or an impossibly large number. '
            "Mend that row or download the file again."
        )
    return model


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as raw:
        start = raw.read(6)
    if start.startswith(b"PK\x03\x04"):
        raise UserError("This is a zip archive. Unpack it and choose the vectors inside.")
    packing = next((suffix for suffix, magic in _MAGIC.items() if start.startswith(magic)), None)
    named = path.suffix.lower() if path.suffix.lower() in _MAGIC else None
    if packing and packing != named:
        raise UserError(f"The file is compressed, but its name doesn't say so. Add {packing} to the end of its name.")
    if not packing:
        with path.open("rb") as raw:
            start = raw.read(1 << 16)
        if named and re.match(rb"\d+ \d+\s", start):
            raise UserError(f"The file is not compressed, though its name says so. Take {named} off its name.")
        return start
    try:
        with utils.open(str(path), "rb") as stream:
            return bytes(stream.read(1 << 16))
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        raise UserError("The file is incomplete or damaged: it can't be unpacked. Download it again.") from error


def _check_size(file: VectorFile, limit: int | None) -> None:
    """gensim allocates what the header claims before it reads a row."""
    if file.words == 0 or not 1 <= file.dim <= MAX_DIM:
        raise UserError(
            f"The file claims {file.words or 0:,} words of {file.dim:,} dimensions, which can't be right: it needs "
            f"at least one word and 1 to {MAX_DIM:,} dimensions. Download it again."
        )
    most = min(MAX_WORDS, MAX_NUMBERS // file.dim)
    if file.words and min(file.words, limit or file.words) > most:
        raise UserError(f"The file claims {file.words:,} words. Import at most the first {most:,}.")
