"""Telling a vector file's format from its first bytes. gensim would load text as binary garbage without a word."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path

from w2v_core.errors import UserError
from w2v_core.packed import open_bytes

SUFFIXES = (".vec", ".bin", ".txt", ".csv")  # of the file to take from a zip
MAX_DIM = 4096
MAX_WORDS = 20_000_000
MAX_NUMBERS = 1_500_000_000  # 6 GB; GoogleNews has 900 million
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True)
class VectorFile:
    path: Path
    binary: bool
    words: int | None  # as the header claims; None without a header, as in GloVe's files
    dim: int
    start: int  # the byte at which the rows begin
    separator: bytes | None = None  # None for white space
    quoted: bool = False  # as R writes its row names
    encoding: str = "utf-8"  # of its words

    @property
    def most_words(self) -> int:
        return min(MAX_WORDS, MAX_NUMBERS // self.dim)


def is_web_page(start: bytes) -> bool:
    return bool(re.match(rb"\s*(<!doctype|<html|<\?xml|<head)", start.removeprefix(BOM_UTF8), re.IGNORECASE))


def examine(path: Path, limit: int | None = None) -> VectorFile:
    """Refuses at once what is no vector file, or is too large to import up to `limit` words."""
    with open_bytes(path, SUFFIXES) as stream:
        file = _recognised(path, stream.read(1 << 17))
    if file.words == 0 or not 1 <= file.dim <= MAX_DIM:
        raise UserError(
            f"The file claims {file.words or 0:,} words of {file.dim:,} dimensions, which can't be right: it needs "
            f"at least one word and 1 to {MAX_DIM:,} dimensions. Download it again."
        )
    if file.words and min(file.words, limit or file.words) > file.most_words:
        raise UserError(f"The file claims {file.words:,} words. Import at most the first {file.most_words:,}.")
    return file


def _recognised(path: Path, start: bytes) -> VectorFile:
    text = start.removeprefix(BOM_UTF8).lstrip()
    header, _, body = text.partition(b"\n")
    if not text:
        raise UserError("The file is empty. Download the vectors again.")
    if is_web_page(text):
        raise UserError("This is a web page, not vectors. If you downloaded it as vectors, that failed: try again.")
    if start.startswith(b"\x80"):
        raise UserError(
            "This is a pickled gensim model, and opening a pickle can run any code. If you trust it, convert it: "
            'm = gensim.utils.SaveLoad.load(path); getattr(m, "wv", m).save_word2vec_format("vectors.bin", binary=True)'
        )
    if start.startswith(_FASTTEXT_MAGIC):
        raise UserError("This is a whole fastText model. Choose the .vec file that is published beside it.")
    if sizes := re.fullmatch(rb"(?!0\t1\s*$)(\d{1,18})\s+(\d{1,18})\s*", header):
        numbers = body.partition(b"\n")[0].partition(b" ")[2]
        binary = not numbers.isascii() or bool(re.search(rb"[\x00-\x08\x0e-\x1f]", body[:4096]))
        return VectorFile(path, binary, int(sizes[1]), int(sizes[2]), len(start) - len(body))
    numbered = re.match(rb"(\D*[,;\t])?0[,;\t]1([,;\t]2([,;\t]\d+)*)?\s*$", header)  # as pandas names them
    for rows in (body,) if numbered else (text, body):  # perhaps under a line that names the columns
        lines = rows.split(b"\n", 20)[:20]
        for separator, between in ((None, rb"[ \t]+"), (b",", b","), (b";", b";")):
            numbers_at_end = rb"((?:%s(?:[-+.\deE]+|nan|inf)){2,})\s*" % between
            if found := re.fullmatch(rb'("[^"]*"|[^\s%s]+)' % (separator or b"") + numbers_at_end, lines[0], re.I):
                keys = [(line.split(separator) or [b""])[0] for line in lines[:-1] or lines if line.strip()]
                if all(re.fullmatch(rb"[-+]?\d*\.\d+(e[-+]?\d+)?|-\d+|0", key, re.I) for key in keys) and keys != [
                    b"0"
                ]:
                    raise UserError(
                        "The file holds only numbers, as the TensorBoard Projector's does, whose words are in "
                        "another file. Put each word before its numbers, or choose a .bin or .txt export."
                    )
                dim = len(re.findall(between, found[2]))
                quoted = all(key.startswith(b'"') for key in keys) and len(keys[0]) > 1
                return VectorFile(path, False, None, dim, len(start) - len(rows), separator, quoted)
    raise UserError(
        "This is not a file of word vectors. Choose word2vec's binary or text format, GloVe's, or fastText's .vec."
    )
