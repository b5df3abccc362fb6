"""Turning a table's text column into a corpus on disk, a few megabytes at a time."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from w2v_core.corpus.cleaning import pieces, words_in
from w2v_core.corpus.corpus import ID_TYPE
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage import write_json, write_record

_RENUMBER_TOKENS = 1 << 22
# Scripts written without spaces, each with a mean length that its real words stay well under.
_UNSPACED = (
    (re.compile("[\u3040-\u30ff\u3400-\u9fff]"), 3.5, "Chinese or Japanese"),
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), 10, "Thai, Lao, Burmese or Khmer"),
)


class _Encoder:
    """Numbers words as they first appear, and cleans each distinct piece of text only once."""

    def __init__(self, keep_case: bool) -> None:
        self._keep_case = keep_case
        self.word_ids: dict[str, int] = {}
        self._piece_numbers: dict[str, int] = {}
        self._piece_ids = array("i")  # the word ids of all pieces, end to end
        self._piece_offsets = array("q", [0])

    def encode(self, texts: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The ids of all the texts' words, and how many belong to each text."""
        split = pieces(texts)
        coded = split.flatten().dictionary_encode()
        known = self._piece_numbers.get
        numbers = np.array([known(piece) or self._learn(piece) for piece in coded.dictionary.to_pylist()], np.int64)
        offsets = np.frombuffer(self._piece_offsets, np.int64)
        occurrences = coded.indices.to_numpy()
        starts, sizes = offsets[numbers - 1][occurrences], (offsets[numbers] - offsets[numbers - 1])[occurrences]
        before = np.concatenate([[0], sizes.cumsum()])
        positions = np.repeat(starts - before[:-1], sizes) + np.arange(before[-1])
        return np.frombuffer(self._piece_ids, np.int32)[positions], np.diff(before[split.offsets.to_numpy()])

    def _learn(self, piece: str) -> int:
        self._piece_ids.extend(_numbered(words_in(piece, self._keep_case), self.word_ids))
        self._piece_offsets.append(len(self._piece_ids))
        number = self._piece_numbers[piece] = len(self._piece_numbers) + 1
        return number


class _PhraseEncoder:
    """Reads the text once to learn its phrases, and then encodes with them joined."""

    def __init__(self, plain: _Encoder, batches: Iterable[pa.Array]) -> None:
        from w2v_core.corpus.phrases import learn_phrases

        self.word_ids: dict[str, int] = {}
        self._plain = plain
        self._join = learn_phrases(words for texts in batches for words in self._documents(texts))

    def encode(self, texts: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        documents = [_numbered(self._join(words), self.word_ids) for words in self._documents(texts)]
        return np.fromiter(chain.from_iterable(documents), np.int32), np.array([len(ids) for ids in documents])

    def _documents(self, texts: pa.Array) -> list[list[str]]:
        ids, lengths = self._plain.encode(texts)
        words = np.array(list(self._plain.word_ids), dtype=object)[ids]
        return [document.tolist() for document in np.split(words, lengths.cumsum()[:-1])]


def _numbered(words: list[str], word_ids: dict[str, int]) -> list[int]:
    return [word_ids.setdefault(word, len(word_ids)) for word in words]


def write_corpus(folder: Path, table: Table, column: str, cleaning: Cleaning) -> None:
    plain = _Encoder(cleaning.keep_case)
    encoder = _PhraseEncoder(plain, table.texts(column)) if cleaning.phrases else plain
    counts = np.zeros((2, 0), np.int64)  # occurrences and documents, for each word
    lengths_by_batch, filled_by_batch = [], []
    with (folder / "ids.int32").open("wb") as file:
        for texts in table.texts(column):
            ids, lengths = encoder.encode(texts)
            file.write(ids.astype(ID_TYPE).tobytes())
            lengths_by_batch.append(lengths)
            filled_by_batch.append(pc.match_substring_regex(texts, r"[^\s\pZ]").to_numpy(zero_copy_only=False))
            size = len(encoder.word_ids)
            counts = np.pad(counts, ((0, 0), (0, size - counts.shape[1]))) + _count(ids, lengths, size)
    if not encoder.word_ids:
        raise UserError(f'The column "{column}" holds no words, only numbers, signs or blanks. Choose the text column.')
    _refuse_unspaced(list(encoder.word_ids), counts[0])

    # Ties go alphabetically, so that the order of the rows doesn't change the vocabulary.
    words = np.array(list(encoder.word_ids), dtype=object)
    alphabetical = np.array([encoder.word_ids[word] for word in sorted(encoder.word_ids)])
    order = alphabetical[np.argsort(-counts[0, alphabetical], kind="stable")]
    _renumber(folder / "ids.int32", np.argsort(order).astype(ID_TYPE))

    lengths = np.concatenate(lengths_by_batch)
    rows = np.flatnonzero(np.concatenate(filled_by_batch))
    write_json(folder / "words.json", words[order].tolist())
    np.save(folder / "counts.npy", counts[0, order])
    np.save(folder / "document_counts.npy", counts[1, order])
    np.save(folder / "offsets.npy", np.concatenate([[0], lengths[rows].cumsum()]))
    np.save(folder / "rows.npy", rows)
    write_record(
        folder,
        {
            "table": table.key,
            "name": table.name,
            "sha256": table.sha256,
            "column": column,
            "cleaning": asdict(cleaning),
            "documents": len(rows),
            "skipped": len(lengths) - len(rows),
            "tokens": int(lengths.sum()),
        },
    )


def _count(ids: NDArray[np.int32], lengths: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    pairs = np.sort(np.repeat(np.arange(len(lengths)) << 32, lengths) | ids)  # document, then word
    once_per_document = pairs[np.diff(pairs, prepend=-1) != 0] & 0xFFFFFFFF
    return np.stack([np.bincount(ids, minlength=size), np.bincount(once_per_document, minlength=size)])


def _renumber(path: Path, new_ids: NDArray[np.int32]) -> None:
    with path.open("r+b") as file:
        while block := file.read(_RENUMBER_TOKENS * ID_TYPE.itemsize):
            file.seek(-len(block), 1)
            file.write(new_ids[np.frombuffer(block, ID_TYPE)].tobytes())


def _refuse_unspaced(words: list[str], counts: NDArray[np.int64]) -> None:
    letters = np.array([len(word) for word in words]) * counts
    for script, longest_mean, language in _UNSPACED:
        written = [
            at for at, word in enumerate(words) if not word.isascii() and "_" not in word and script.search(word)
        ]
        if letters[written].sum() > max(0.3 * letters.sum(), longest_mean * counts[written].sum()):
            raise UserError(
                f"The text looks like {language} without spaces between words. "
                "Split it into words first, with a segmenter such as jieba or MeCab, and join them with spaces."
            )
