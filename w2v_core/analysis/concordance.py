"""Every place where a word or a phrase stands in a corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus

Numbers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Places:
    """In the order of the text."""

    starts: Numbers  # in the corpus's ids
    ends: Numbers  # just past the last token
    documents: Numbers

    @classmethod
    def of(cls, corpus: Corpus, starts: Numbers, ends: Numbers) -> "Places":
        return cls(starts, ends, np.searchsorted(corpus.offsets, starts, "right") - 1)

    @classmethod
    def of_word(cls, corpus: Corpus, word_id: int, most: int | None = None) -> "Places":
        """Of a word with more than the `most`, an even sample."""
        every = corpus.places_of(word_id)
        starts = every[:: -(-len(every) // most) if most else 1].astype(np.int64)
        return cls.of(corpus, starts, starts + 1)

    @classmethod
    def end_to_end(cls, several: Sequence["Places"]) -> "Places":
        """The one way to get places that are out of the text's order."""
        return cls(*map(np.concatenate, zip(*((one.starts, one.ends, one.documents) for one in several), strict=True)))

    @classmethod
    def joined(cls, several: Sequence["Places"]) -> "Places":
        together = cls.end_to_end(several)
        return together[np.unique(together.starts, return_index=True)[1]]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | Numbers | NDArray[np.bool_]) -> "Places":
        return Places(self.starts[which], self.ends[which], self.documents[which])

    def by_document(self) -> tuple[Numbers, Numbers]:
        """The documents, and how many places each has."""
        changes = np.ones(len(self) + 1, np.bool_)
        changes[1:-1] = self.documents[1:] != self.documents[:-1]
        edges = changes.nonzero()[0]
        return self.documents[edges[:-1]], edges[1:] - edges[:-1]

    def without_copies(self, corpus: Corpus) -> "Places":
        return self[corpus.originals[self.documents] == self.documents]

    def thinned(self, most: int) -> "Places":
        return self if len(self) <= most else self[np.linspace(0, len(self) - 1, most).astype(np.int64)]


def words_in(corpus: Corpus, text: str) -> list[str]:
    """What was typed, cleaned as the corpus was. Each word takes a letter case that the corpus has, if there is one."""
    words = [text] if text in corpus.word_ids else corpus.rules.words_of(text)
    if corpus.record.cleaning.phrases or not all(word in corpus.word_ids for word in words):
        words = [part for word in words for part in word.split("_") if part]
    if corpus.record.cleaning.keep_case:
        words = [word if word in corpus.word_ids else _in_any_case(corpus, word) for word in words]
    return words


def find(corpus: Corpus, words: list[str]) -> Places:
    """Where phrases were joined, a token stands for several words, and any of them may be among those wanted."""
    tokens = {corpus.word_ids[word]: [word] for word in words if word in corpus.word_ids}
    if corpus.record.cleaning.phrases:
        joined = ((word_id, word.split("_")) for word_id, word in enumerate(corpus.words) if "_" in word)
        tokens |= {word_id: parts for word_id, parts in joined if any(part in words for part in parts)}

    def matches(starts: Numbers, length: int, rest: list[str]) -> Iterator[Numbers]:
        if not rest:
            yield np.stack([starts, starts + length])
        elif len(starts):
            following = corpus.ids[np.minimum(starts + length, corpus.tokens - 1)]
            for word_id, parts in tokens.items():
                if _agree(parts, rest):
                    yield from matches(starts[following == word_id], length + 1, rest[len(parts) :])

    found = [np.empty((2, 0), np.int64)]
    for word_id, parts in tokens.items():
        for tail in (parts[at:] for at in range(len(parts)) if _agree(parts[at:], words)):
            found += matches(corpus.places_of(word_id).astype(np.int64), 1, words[len(tail) :])
    starts, ends = np.hstack(found)
    order = starts.argsort(kind="stable")
    places = Places.of(corpus, starts[order], ends[order])
    return places[places.ends <= corpus.offsets[places.documents + 1]]


def surroundings(corpus: Corpus, places: Places, reach: int) -> NDArray[np.int32]:
    """(places, 2 x reach): the ids before and after each, by distance and left first. Beyond its document, -1."""
    steps, around = np.arange(reach), np.empty((len(places), 2 * reach), np.int32)
    before, after = places.starts - corpus.offsets[places.documents], corpus.offsets[places.documents + 1] - places.ends
    for side, (nearest, way, room) in enumerate(((places.starts - 1, -1, before), (places.ends, 1, after))):
        ids = corpus.ids.take(way * steps[:, None] + nearest, mode="clip")
        np.putmask(ids, steps[:, None] >= room, -1)
        around[:, side::2] = ids.T
    return around


def _agree(first: list[str], second: list[str]) -> bool:
    """As far as the shorter goes."""
    return first[: len(second)] == second[: len(first)]


def _in_any_case(corpus: Corpus, word: str) -> str:
    lower = word.lower()
    return next((known for known in corpus.words if known.lower() == lower), word)
