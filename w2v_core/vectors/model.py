"""The one model type, for trained and pretrained vectors alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, Protocol

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.vocabulary import Vocabulary, name_shares
from w2v_core.corpus.words import languages
from w2v_core.errors import UserError
from w2v_core.storage.files import read_json, write_json
from w2v_core.vectors.lexicon import Lexicon

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

Rows = list[int] | NDArray[np.intp]
Shape = tuple[int, int]  # words, dimensions

ARRAYS = ("vectors", "outputs", "inputs", "counts", "capitals")
_LONGEST_ACRONYM = 4
_NAME_SHARE = 1 / 3  # enough to pull a vector towards the names: "Hung", "Count"
_WORDS_THAT_SHOW_CASE = 5000
_WORDS_THAT_SHOW_LANGUAGE = 100


class Stored(Protocol):
    folder: Path

    def raise_damage(self) -> NoReturn: ...


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    words: list[str]  # most frequent first; for an imported file, in the file's order
    rows: Lexicon
    vectors: NDArray[np.float32]  # (words, dim), as learned: not scaled
    norms: NDArray[np.float32]  # each row's length, so that a query needs no scaled copy of the matrix
    # Only a trained model has these.
    outputs: NDArray[np.float32] | None = None  # the second table
    inputs: NDArray[np.float32] | None = None  # that go with the outputs, where later stages have changed the vectors
    counts: NDArray[np.int64] | None = None  # how often each word occurs in the corpus
    spellings: list[str] | None = None  # how the corpus mostly writes each word, inside a sentence
    capitals: NDArray[np.float32] | None = None  # the share of those occurrences that have a capital
    cleaning: tuple[int, Cleaning] | None = None  # the number of its text's rules, and their settings
    # Where it was opened. A large stored model is not read when it is opened, so its rows are checked as they are used.
    _entry: Stored | None = None

    @classmethod
    def of(cls, name: str, words: list[str], vectors: NDArray[np.float32]) -> "Model":
        return cls(name, words, Lexicon(words), vectors, lengths(vectors))

    @classmethod
    def trained(
        cls,
        name: str,
        vocabulary: Vocabulary,
        vectors: NDArray[np.float32],
        inputs: NDArray[np.float32] | None = None,
        outputs: NDArray[np.float32] | None = None,
    ) -> "Model":
        return replace(
            cls.of(name, vocabulary.words, vectors),
            outputs=outputs,
            inputs=inputs,
            counts=vocabulary.counts,
            spellings=vocabulary.spellings,
            capitals=vocabulary.capitals,
            cleaning=(vocabulary.corpus.record.rules, vocabulary.corpus.record.cleaning),
        )

    @classmethod
    def open(cls, name: str, folder: Path, cleaning: tuple[int, Cleaning] | None, entry: Stored) -> "Model":
        """Memory-mapped: nothing is read until a query needs it, and every reader shares one copy."""
        paths = (folder / f"{name}.npy" for name in ("norms", "lexicon", *ARRAYS))
        arrays = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in paths if path.exists()}
        if len(words := read_json(folder / "words.json")) != len(arrays["vectors"]):
            raise ValueError(folder)
        return cls(
            name,
            words,
            Lexicon(words, arrays.get("lexicon")),
            arrays["vectors"],
            arrays["norms"],
            arrays.get("outputs"),
            arrays.get("inputs"),
            arrays.get("counts"),
            read_json(path) if (path := folder / "spellings.json").exists() else None,
            arrays.get("capitals"),
            cleaning,
            entry,
        )

    def save(self, folder: Path) -> Shape:
        save_words(folder, self.words, self.rows, self.norms)
        for name in ARRAYS:
            if (array := getattr(self, name)) is not None:
                np.save(folder / f"{name}.npy", array)
        if self.spellings is not None:
            write_json(folder / "spellings.json", self.spellings)
        return len(self.words), self.dim

    def with_vectors(self, vectors: NDArray[np.float32]) -> "Model":
        return replace(self, vectors=vectors, norms=lengths(vectors), _entry=None)

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self._entry.folder] if self._entry else []

    def __copy__(self) -> "Model":
        """It has lists of its own, which its user may sort or change. The arrays are read-only, and stay shared."""
        spellings = None if self.spellings is None else list(self.spellings)
        return replace(self, words=list(self.words), spellings=spellings)

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    def __repr__(self) -> str:
        return f"<Model {self.name!r}: {len(self):,} words, {self.dim} dimensions>"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def __getitem__(self, words: str | Iterable[str]) -> NDArray[np.float32]:
        """A word's vector, or a row for each of several."""
        if isinstance(words, str):
            return self[[words]].reshape(-1)
        if not isinstance(words, Iterable):
            raise UserError(f"A model is indexed by words, and not by {words!r}. For a row, use model.vectors[row].")
        return self._checked([self.rows[word] for word in words])

    def unit_vectors(self, rows: Rows | slice) -> NDArray[np.float32]:
        unit: NDArray[np.float32] = self._checked(rows) / self.norms[rows, None]
        return unit

    def to_gensim(self, *, copy: bool = True) -> "KeyedVectors":
        """Without a `copy`, it shares this model's read-only matrix."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dim)
        keyed.index_to_key = list(self)  # in the order of the rows, whatever has become of `words`
        keyed.key_to_index = {word: row for row, word in enumerate(self)}
        keyed.vectors = np.array(self.vectors) if copy else self.vectors
        # gensim writes words in the order of their counts, and makes some up for a file that has none.
        keyed.expandos["count"] = np.arange(len(self), 0, -1) if self.counts is None else np.array(self.counts)
        return keyed

    def adds_up(self) -> bool:
        """Without checksums, a changed number still shows in its row's length, and a changed word in the lexicon."""
        return (
            _have_lengths(self.vectors, self.norms)
            and np.array_equal(Lexicon(self.words).keys_array, self.rows.keys_array)
            and (self.outputs is None or bool(np.isfinite(lengths(self.outputs)).all()))
        )

    def units_of(self, words: Iterable[str]) -> NDArray[np.float32]:
        return self.unit_vectors([self.rows[word] for word in words])

    def knows(self, word: str) -> bool:
        """In any letter case."""
        return bool(self.rows.any_case(word))

    def cleaned(self, text: str) -> str:
        """What the cleaning of this model's text would make of `text`, with `_` between any several words."""
        if self.cleaning is None:
            return text
        from w2v_core.corpus.words.rules import rules_for  # loads Arrow, which most questions don't need

        words = rules_for(*self.cleaning).words_of(text)
        if (
            len(words) == 2
            and len(text.split()) == 1
            and "'" in text.replace("’", "'")
            and not self.knows("_".join(words))
        ):
            return words[1]  # l'eau
        return "_".join(words)

    @cached_property
    def language(self) -> str:
        """An imported model's is told from its first words."""
        if self.cleaning:
            return self.cleaning[1].language
        first = self.words[:_WORDS_THAT_SHOW_LANGUAGE]
        return languages.language_of(" ".join(first)) if len(first) < len(self) else languages.ENGLISH

    @property
    def stop_words(self) -> frozenset[str]:
        return languages.stop_words(self.language)

    def spelling(self, row: int) -> str | None:
        """How the model's text mostly writes this word. None if it was lower-cased and kept no record."""
        if self.spellings is not None:
            return self.spellings[row]
        return self.words[row] if self._cased else None

    def is_name(self, row: int) -> bool:
        return has_capital(self.words[row]) if self.capitals is None else bool(self.names[row])

    @cached_property
    def names(self) -> NDArray[np.bool_]:
        """For each word, whether it is often a name."""
        if self.counts is None or self.capitals is None:
            return np.fromiter(map(has_capital, self.words), np.bool_, len(self))
        return name_shares(self.counts, self.capitals) >= _NAME_SHARE

    def count(self, row: int) -> int | None:
        return None if self.counts is None else int(self.counts[row])

    def closest_form(self, word: str, spelling: str | None) -> int | None:
        """The row of `word` in the letter case most like `spelling`; given none, in its most frequent case."""

        def unlikeness(row: int) -> tuple[bool, bool, bool]:
            form = self.words[row]
            dateline = form.isupper() and len(form) > _LONGEST_ACRONYM  # NEW_YORK
            return form != spelling, spelling is not None and has_capital(form) != has_capital(spelling), dateline

        return min(self.rows.any_case(word), key=unlikeness, default=None)

    def _checked(self, rows: Rows | slice) -> NDArray[np.float32]:
        vectors = self.vectors[rows]
        if self._entry and not _have_lengths(vectors, self.norms[rows]):
            self._entry.raise_damage()
        return vectors

    @cached_property
    def _cased(self) -> bool:
        return any(map(has_capital, self.words[:_WORDS_THAT_SHOW_CASE]))


def has_capital(word: str) -> bool:
    return word != word.lower()


def lengths(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    norms: NDArray[np.float32] = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    norms[norms == 0] = 1  # a zero vector is then at cosine 0 from everything
    return norms


def _have_lengths(vectors: NDArray[np.float32], norms: NDArray[np.float32]) -> bool:
    with np.errstate(all="ignore"):
        return bool((np.abs(lengths(vectors) / norms - 1) < 1e-4).all())


def save_words(folder: Path, words: list[str], lexicon: Lexicon, norms: NDArray[np.float32]) -> None:
    """What every stored model has beside `vectors.npy`."""
    write_json(folder / "words.json", words)
    np.save(folder / "lexicon.npy", lexicon.keys_array)
    np.save(folder / "norms.npy", norms)
