"""Which words are names in a group of documents. The corpus knows that only for the text as a whole."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.groups.design import FEWEST_DOCUMENTS, Design
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import name_shares

_NAME_SHARE = 0.25  # of a word's uses. Those that start a sentence are not seen, so it is lower than a model's.
_ALWAYS_A_NAME = 1 / 3  # in the whole text
_AT_ONCE = 2000  # documents


def capitalised_uses(table: Table, corpus: Corpus) -> NDArray[np.int32]:
    """(2, uses): the word and the document of each that has a capital inside a sentence."""
    doubtful = np.flatnonzero(_doubtful(corpus)).tolist()
    ids = {corpus.words[at].capitalize(): at for at in doubtful if corpus.words[at].islower()}
    found, words, counts = _capitalised().findall, [], list[int]()
    for texts in _texts(table, corpus, np.arange(corpus.documents)):
        some = list(map(found, texts))
        words.append(np.array([ids.get(word, -1) for one in some for word in one], np.int32))
        counts += map(len, some)
    uses = np.stack([np.concatenate(words), np.arange(corpus.documents, dtype=np.int32).repeat(counts)])
    return uses[:, uses[0] >= 0]


def capitalised_counts(table: Table, corpus: Corpus, word: str) -> NDArray[np.int64]:
    """Those of one word, in each document. Only the documents that hold it are read."""
    counts, word_id = np.zeros(corpus.documents, np.int64), corpus.word_ids.get(word)
    if word_id is not None and word.islower() and _doubtful(corpus)[word_id]:
        documents = Places.of_word(corpus, word_id).by_document()[0]
        form = re.escape(word.capitalize())
        found = re.compile(rf"{form}(?<=[\w,] {form})(?!\w)").findall
        counts[documents] = [len(found(text)) for texts in _texts(table, corpus, documents) for text in texts]
    return counts


def names_in(design: Design, capitalised: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each of the corpus's words: is it a name in either group?"""
    corpus, sides = design.corpus, design.sides[capitalised[1]]
    as_name = np.stack([np.bincount(capitalised[0, sides == side], None, len(corpus.counts)) for side in (0, 1)])
    in_a_group = (as_name > _NAME_SHARE * design.counts.clip(FEWEST_DOCUMENTS)).any(0)
    return np.asarray(in_a_group | (name_shares(corpus.counts, corpus.capitals) >= _ALWAYS_A_NAME))


def _doubtful(corpus: Corpus) -> NDArray[np.bool_]:
    shares = name_shares(corpus.counts, corpus.capitals)
    return (shares > 0) & (shares < _ALWAYS_A_NAME)


def _texts(table: Table, corpus: Corpus, documents: NDArray[np.intp]) -> Iterator[list[str]]:
    for first in range(0, len(documents), _AT_ONCE):
        yield table.cells_at(corpus.column, corpus.rows[documents[first : first + _AT_ONCE]]).to_pylist()


@cache
def _capitalised() -> re.Pattern[str]:
    capitals = "".join(filter(str.isupper, map(chr, range(0x2000))))
    return re.compile(rf"[{capitals}](?<=[\w,] .)\w+")
