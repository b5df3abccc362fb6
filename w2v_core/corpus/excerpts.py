"""An excerpt is a table with only the rows that one model learned from. The other rows are blank.

Cleaning an excerpt does not give the model's corpus again. Which words were joined into phrases, how each is usually
spelled, and the order of equally frequent words were all decided on the whole text. So an excerpt keeps the *tokens*
that the model learned, and they are checked against its text before they are used.
"""

from copy import copy
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.parts import write_part
from w2v_core.corpus.records import Part
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.tokens import Numbering
from w2v_core.errors import UserError
from w2v_core.storage.files import read_json, write_json

_WORDS_FILE = "learned_words.json"
_ARRAYS_FILE = "learned_tokens.npz"


class LearnedTokens(NamedTuple):
    """These are named as in a `Corpus`."""

    words: list[str]
    spellings: list[str]
    capitals: NDArray[np.float32]
    ids: NDArray[np.int32]

    def save(self, table_folder: Path) -> None:
        write_json(table_folder / _WORDS_FILE, [self.words, self.spellings])
        np.savez(table_folder / _ARRAYS_FILE, capitals=self.capitals, ids=self.ids)

    @classmethod
    def read(cls, table_folder: Path) -> "LearnedTokens":
        words, spellings = read_json(table_folder / _WORDS_FILE)
        with np.load(table_folder / _ARRAYS_FILE) as arrays:
            return cls(words, spellings, arrays["capitals"], arrays["ids"])


def write_learned_corpus(folder: Path, plain: Corpus, tokens: LearnedTokens, cleaning: Cleaning, part: Part) -> None:
    """Write the model's corpus. `plain` is the excerpt under the model's `cleaning`, but with no phrases joined."""
    learned = copy(plain)
    learned.record = msgspec.structs.replace(plain.record, cleaning=cleaning)
    learned.offsets = _document_offsets(plain, tokens)
    learned.words = tokens.words
    learned.spellings = tokens.spellings
    learned.capitals = tokens.capitals
    learned.ids = tokens.ids
    learned.counts = np.bincount(tokens.ids, minlength=len(tokens.words))
    write_part(folder, learned, np.arange(plain.documents), part)


def _document_offsets(plain: Corpus, tokens: LearnedTokens) -> NDArray[np.int64]:
    """Where each document starts among the learned tokens. Each of those must be whole words of one document."""
    numbering = Numbering()
    plain_pieces, word_starts = _cut_at_underscores(plain.words, plain.ids, numbering)
    learned_pieces, token_starts = _cut_at_underscores(tokens.words, tokens.ids, numbering)
    document_starts = word_starts[plain.offsets]
    if not (
        plain_pieces.equals(learned_pieces)
        and np.isin(token_starts, word_starts).all()
        and np.isin(document_starts, token_starts).all()
    ):
        raise UserError("The pack's text is not the one that its model learned from. Ask for the pack again.")
    return np.searchsorted(token_starts, document_starts).astype(np.int64)


def _cut_at_underscores(
    words: list[str], ids: NDArray[np.int32], numbering: Numbering
) -> tuple[pa.Array, NDArray[np.int64]]:
    """The numbered pieces of a running text, and where among them each token starts, followed by the end."""
    pieces_of_words = [[numbering[piece] for piece in word.split("_")] for word in words]
    pieces_of_tokens = pa.array(pieces_of_words, pa.large_list(pa.int32())).take(ids)
    return pieces_of_tokens.flatten(), pieces_of_tokens.offsets.to_numpy()
