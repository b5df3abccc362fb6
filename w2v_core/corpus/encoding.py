"""Turning a table's text column into a corpus on disk, a few megabytes at a time."""

import re
from array import array
from collections.abc import Callable, Iterable
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from w2v_core.corpus.cleaning import ends_sentence
from w2v_core.corpus.corpus import ID_TYPE
from w2v_core.corpus.records import CorpusRecord
from w2v_core.corpus.rules import RULES, Rules, words_per_token
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.files import write_json
from w2v_core.storage.records import write_record

_RENUMBER_TOKENS = 1 << 22
# A capital needs this share. Titles fall under it: "King" has 66% in the plots, and in the news it is a surname.
_CAPITAL_SHARE = 0.7
_OPENING_VOTE = 2**-20  # the capital that starts a sentence counts only for a word that is seen nowhere else
# Scripts written without spaces, each with a mean length that its real words stay well under.
_UNSPACED = (
    (re.compile("[\u3040-\u30ff\u3400-\u9fff]"), 3.5, "Chinese or Japanese"),
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), 10, "Thai, Lao, Burmese or Khmer"),
)


class _Encoded(NamedTuple):
    spellings: NDArray[np.int32]  # for each token of some texts, the number of the word as it is written
    opening: NDArray[np.bool_]  # whether it starts a sentence
    lengths: NDArray[np.int64]  # how many tokens belong to each text


class _Encoder:
    """Numbers spellings as they first appear, and cleans each distinct piece of text only once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.spelling_ids: dict[str, int] = {}
        self._piece_numbers: dict[str, int] = {}
        self._piece_ids = array("i")  # the spellings of all pieces, end to end
        self._piece_offsets = array("q", [0])

    def encode(self, texts: pa.Array) -> _Encoded:
        split = self._rules.pieces(texts)
        coded = split.flatten().dictionary_encode()
        known = self._piece_numbers.get
        numbers = np.array([known(piece) or self._learn(piece) for piece in coded.dictionary.to_pylist()], np.int64)
        offsets = np.frombuffer(self._piece_offsets, np.int64)
        occurrences = coded.indices.to_numpy()
        starts, sizes = offsets[numbers - 1][occurrences], (offsets[numbers] - offsets[numbers - 1])[occurrences]
        before = np.concatenate([[0], sizes.cumsum()])
        positions = np.repeat(starts - before[:-1], sizes) + np.arange(before[-1])
        edges = before[split.offsets.to_numpy()]
        opening = np.zeros(before[-1] + 1, np.bool_)
        opening[edges] = True
        opening[before[1:][ends_sentence(coded.dictionary).to_numpy(zero_copy_only=False)[occurrences]]] = True
        return _Encoded(np.frombuffer(self._piece_ids, np.int32)[positions], opening[:-1], np.diff(edges))

    def _learn(self, piece: str) -> int:
        self._piece_ids.extend(_numbered(self._rules.words_in(piece), self.spelling_ids))
        self._piece_offsets.append(len(self._piece_ids))
        number = self._piece_numbers[piece] = len(self._piece_numbers) + 1
        return number


class _PhraseEncoder:
    """Reads the text once to learn its phrases, and then encodes with them joined."""

    def __init__(self, batches: Iterable[pa.Array], rules: Rules, fold: Callable[[str], str]) -> None:
        from w2v_core.corpus.phrases import learn_phrases

        self.spelling_ids: dict[str, int] = {}
        self._plain, self._fold = _Encoder(rules), fold
        self._join = learn_phrases(words for texts in batches for words in self._documents(self._plain.encode(texts)))

    def encode(self, texts: pa.Array) -> _Encoded:
        plain = self._plain.encode(texts)
        documents = [self._join(words) for words in self._documents(plain)]
        written = np.array(list(self._plain.spelling_ids), dtype=object)[plain.spellings].tolist()
        edges = np.cumsum([0, *words_per_token(chain.from_iterable(documents), written)])
        joined = ["_".join(written[start:end]) for start, end in pairwise(edges.tolist())]
        spellings = np.array(_numbered(joined, self.spelling_ids), np.int32)
        return _Encoded(spellings, plain.opening[edges[:-1]], np.array([len(words) for words in documents]))

    def _documents(self, plain: _Encoded) -> list[list[str]]:
        words = np.array([self._fold(spelling) for spelling in self._plain.spelling_ids], dtype=object)
        return [document.tolist() for document in np.split(words[plain.spellings], plain.lengths.cumsum()[:-1])]


class _Words:
    """Gathers spellings into words, and counts both."""

    def __init__(self, fold: Callable[[str], str]) -> None:
        self.ids: dict[str, int] = {}
        self.counts = np.zeros((2, 0), np.int64)  # occurrences and documents, for each word
        self._fold = fold
        self._spellings: list[str] = []
        self._word_of = np.zeros(0, np.int32)
        self._votes = np.zeros(0)

    def add(self, encoded: _Encoded, spellings: Iterable[str]) -> NDArray[np.int32]:
        """The tokens' word ids."""
        new = list(islice(spellings, len(self._spellings), None))
        self._spellings += new
        self._word_of = np.append(self._word_of, np.array(_numbered(list(map(self._fold, new)), self.ids), np.int32))
        votes = np.bincount(encoded.spellings, np.where(encoded.opening, _OPENING_VOTE, 1), len(self._spellings))
        self._votes = np.pad(self._votes, (0, len(new))) + votes
        ids, size = self._word_of[encoded.spellings], len(self.ids)
        self.counts = np.pad(self.counts, ((0, 0), (0, size - self.counts.shape[1])))
        self.counts += _count(ids, encoded.lengths, size)
        return ids

    def letter_case(self) -> tuple[NDArray[np.object_], NDArray[np.float32]]:
        """Each word's usual spelling, and the share of its occurrences that have a capital."""
        spellings = np.array(self._spellings, dtype=object)
        lower = np.array([spelling == spelling.lower() for spelling in self._spellings])
        best_first = np.argsort(-self._votes * np.where(lower, _CAPITAL_SHARE, 1 - _CAPITAL_SHARE), kind="stable")
        usual = spellings[best_first[np.unique(self._word_of[best_first], return_index=True)[1]]]
        capitals = np.bincount(self._word_of, self._votes * ~lower) / np.bincount(self._word_of, self._votes)
        return usual, capitals.astype(np.float32)


def _numbered(words: list[str], word_ids: dict[str, int]) -> list[int]:
    return [word_ids.setdefault(word, len(word_ids)) for word in words]


def write_corpus(folder: Path, table: Table, column: str, cleaning: Cleaning, rules_number: int) -> None:
    rules = RULES[rules_number]
    fold: Callable[[str], str] = str if cleaning.keep_case else rules.lower_case
    encoder = _PhraseEncoder(table.texts(column), rules, fold) if cleaning.phrases else _Encoder(rules)
    seen = _Words(fold)
    lengths_by_batch, filled_by_batch = [], []
    with (folder / "ids.int32").open("wb") as file:
        for texts in table.texts(column):
            encoded = encoder.encode(texts)
            file.write(seen.add(encoded, encoder.spelling_ids).astype(ID_TYPE).tobytes())
            lengths_by_batch.append(encoded.lengths)
            filled_by_batch.append(pc.match_substring_regex(texts, r"[^\s\pZ]").to_numpy(zero_copy_only=False))
    if not seen.ids:
        raise UserError(f'The column "{column}" holds no words, only numbers, signs or blanks. Choose the text column.')
    counts = seen.counts
    if not table.tokenised(column):
        _refuse_unspaced(list(seen.ids), counts[0])

    # Ties go alphabetically, so that the order of the rows doesn't change the vocabulary.
    words = np.array(list(seen.ids), dtype=object)
    alphabetical = np.array([seen.ids[word] for word in sorted(seen.ids)])
    order = alphabetical[np.argsort(-counts[0, alphabetical], kind="stable")]
    _renumber(folder / "ids.int32", np.argsort(order).astype(ID_TYPE))

    lengths = np.concatenate(lengths_by_batch)
    rows = np.flatnonzero(np.concatenate(filled_by_batch))
    write_json(folder / "words.json", words[order].tolist())
    spellings, capitals = seen.letter_case()
    write_json(folder / "spellings.json", spellings[order].tolist())
    np.save(folder / "capitals.npy", capitals[order])
    np.save(folder / "counts.npy", counts[0, order])
    np.save(folder / "document_counts.npy", counts[1, order])
    np.save(folder / "offsets.npy", np.concatenate([[0], lengths[rows].cumsum()]))
    np.save(folder / "rows.npy", rows)
    skipped, tokens = len(lengths) - len(rows), int(lengths.sum())
    write_record(folder, CorpusRecord(table.key, column, cleaning, rules_number, None, len(rows), skipped, tokens))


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
