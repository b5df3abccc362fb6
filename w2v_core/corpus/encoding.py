"""Turning a table's text column into a corpus on disk, a few megabytes at a time."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from w2v_core.corpus.corpus import ID_TYPE
from w2v_core.corpus.first_look import first_look
from w2v_core.corpus.phrases import Phrases
from w2v_core.corpus.records import CorpusRecord
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.corpus.tokens import Batch, Numbering, Tokeniser
from w2v_core.corpus.words.rules import rules_for
from w2v_core.errors import UserError
from w2v_core.storage.files import write_json
from w2v_core.storage.records import write_record

_RENUMBER_TOKENS = 1 << 18
_LONGEST = 10_000  # tokens: more than any plot has, and fewer than can be held out
# A capital needs this share. Titles fall under it: "King" has 66% in the plots, and in the news it is a surname.
_CAPITAL_SHARE = 0.7
_OPENING_VOTE = 2**-20  # the capital that starts a sentence counts only for a word that is seen nowhere else


class _Words:
    """Gathers spellings into words, and counts both."""

    def __init__(self, spellings: Numbering, fold: Callable[[str], str]) -> None:
        self.ids = Numbering()
        self.counts = np.zeros(0, np.int64)
        self.word_of = np.zeros(0, np.int32)
        self._spellings, self._fold, self._votes = spellings, fold, np.zeros(0)

    def add(self, batch: Batch) -> NDArray[np.int32]:
        """The tokens' word ids."""
        new = map(self.ids.__getitem__, map(self._fold, self._spellings.since(len(self.word_of))))
        self.word_of = np.append(self.word_of, np.fromiter(new, np.int32))
        seen, opening = (
            np.bincount(some, minlength=len(self.word_of)) for some in (batch.spellings, batch.spellings[batch.opening])
        )
        self._votes = _added(self._votes, seen - opening + _OPENING_VOTE * opening)
        self.counts = _added(self.counts, np.bincount(self.word_of, seen, len(self.ids)).astype(np.int64))
        return self.word_of.take(batch.spellings)

    def letter_case(self) -> tuple[NDArray[np.object_], NDArray[np.float32]]:
        """Each word's usual spelling, and the share of its occurrences that have a capital."""
        spellings = np.array(list(self._spellings), dtype=object)
        lower = np.array([spelling == spelling.lower() for spelling in self._spellings])
        best_first = np.argsort(-self._votes * np.where(lower, _CAPITAL_SHARE, 1 - _CAPITAL_SHARE), kind="stable")
        usual = spellings[best_first[np.unique(self.word_of[best_first], return_index=True)[1]]]
        capitals = np.bincount(self.word_of, self._votes * ~lower) / np.bincount(self.word_of, self._votes).clip(1e-9)
        return usual, capitals.astype(np.float32)


def write_corpus(folder: Path, table: Table, column: str, cleaning: Cleaning, rules_number: int) -> None:
    cleaning, notes = first_look(table, column, cleaning)
    rules = rules_for(rules_number, cleaning)
    tokeniser = Tokeniser(rules)
    batches = tokeniser.batches(table.texts(column))
    if cleaning.phrases:
        batches = _with_phrases(batches, tokeniser.spellings, rules.fold, folder / "plain")
    seen, document_counts = _Words(tokeniser.spellings, rules.fold), np.zeros(0, np.int64)
    lengths_by_batch, filled_by_batch, originals, first_with = [], [], list[int](), dict[int, int]()
    with (folder / "ids.int32").open("wb") as file:
        for batch in batches:
            ids, lengths, done = seen.add(batch), batch.lengths[batch.filled], len(originals)
            file.write(ids.astype(ID_TYPE, copy=False).data)
            for at, (start, end) in enumerate(pairwise([0, *lengths.cumsum().tolist()]), done):
                comparable = rules.by_source and end > start
                originals.append(
                    first_with.setdefault(xxh3_64_intdigest(ids[start:end].data), at) if comparable else at
                )
            counted = np.array(originals[done:]) == np.arange(done, len(originals))
            document_counts = _added(document_counts, _in_documents(ids, lengths, counted, len(seen.ids)))
            lengths_by_batch.append(lengths)
            filled_by_batch.append(batch.filled)
    if not seen.ids:
        raise UserError(f'The column "{column}" holds no words, only numbers, signs or blanks. Choose the text column.')

    # Ties go alphabetically, so that the order of the rows doesn't change the vocabulary.
    alphabetical = pc.sort_indices(pa.array(list(seen.ids), pa.large_string())).to_numpy().astype(np.int64)
    order = alphabetical[np.argsort(-seen.counts[alphabetical], kind="stable")]
    _renumber(folder / "ids.int32", np.argsort(order).astype(ID_TYPE))
    order = order[: np.count_nonzero(seen.counts)]  # a word may be left only inside phrases

    lengths, filled = np.concatenate(lengths_by_batch), np.concatenate(filled_by_batch)
    write_json(folder / "words.json", np.array(list(seen.ids), dtype=object)[order].tolist())
    spellings, capitals = seen.letter_case()
    write_json(folder / "spellings.json", spellings[order].tolist())
    np.save(folder / "capitals.npy", capitals[order])
    np.save(folder / "counts.npy", seen.counts[order])
    np.save(folder / "document_counts.npy", document_counts[order])
    np.save(folder / "offsets.npy", np.concatenate([[0], lengths.cumsum()]))
    np.save(folder / "rows.npy", np.flatnonzero(filled))
    np.save(folder / "originals.npy", np.array(originals, np.int64))
    record = CorpusRecord(
        table=table.key,
        column=column,
        cleaning=cleaning,
        rules=rules_number,
        part=None,
        documents=len(lengths),
        skipped=len(filled) - len(lengths),
        longest=_LONGEST if rules.by_source else None,
        notes=notes,
        tokens=int(lengths.sum()),
    )
    write_record(folder, record)


def _with_phrases(
    batches: Iterable[Batch], spellings: Numbering, fold: Callable[[str], str], scratch: Path
) -> Iterator[Batch]:
    """The whole text is counted first, and waits on the disk meanwhile."""
    scratch.mkdir()
    plain, paths = _Words(spellings, fold), list[Path]()
    for batch in batches:
        plain.add(batch)
        paths.append(scratch / f"{len(paths)}.npz")
        np.savez(paths[-1], *batch)

    def stored() -> Iterator[Batch]:
        for path in paths:
            with np.load(path) as arrays:
                yield Batch(*arrays.values())

    phrases = Phrases(
        lambda: ((plain.word_of[one.spellings], one.lengths) for one in stored()), [*plain.ids], plain.counts
    )
    written = list(spellings)
    for batch in stored():
        first, last = phrases.find(plain.word_of[batch.spellings], batch.lengths)
        batch.spellings[first] = [
            spellings["_".join(map(written.__getitem__, batch.spellings[start : end + 1].tolist()))]
            for start, end in zip(first.tolist(), last.tolist(), strict=True)
        ]
        inside = np.zeros(len(batch.spellings) + 1, np.int8)
        inside[first + 1], inside[last + 1] = 1, -1
        kept = inside.cumsum()[:-1] == 0
        edges = np.concatenate([[0], kept.cumsum()])[batch.lengths.cumsum()]
        yield Batch(batch.spellings[kept], batch.opening[kept], np.diff(edges, prepend=0), batch.filled)
    shutil.rmtree(scratch)


def _added(total: NDArray[Any], more: NDArray[Any]) -> NDArray[Any]:
    """`more` may be the longer."""
    more[: len(total)] += total
    return more


def _in_documents(
    ids: NDArray[np.int32], lengths: NDArray[np.int64], counted: NDArray[np.bool_], size: int
) -> NDArray[np.int64]:
    kind: Any = np.uint32 if len(lengths) * size < 2**32 else np.uint64  # the smaller sorts twice as fast
    pairs = np.repeat(np.arange(len(lengths), dtype=kind) * kind(size), lengths) + ids.astype(kind)
    pairs = np.sort(pairs if counted.all() else pairs[np.repeat(counted, lengths)])
    distinct = np.concatenate([pairs[:1], pairs[1:][pairs[1:] != pairs[:-1]]])
    return np.bincount((distinct % kind(size or 1)).astype(np.intp), minlength=size)


def _renumber(path: Path, new_ids: NDArray[np.int32]) -> None:
    with path.open("r+b") as file:
        while block := file.read(_RENUMBER_TOKENS * ID_TYPE.itemsize):
            file.seek(-len(block), 1)
            file.write(new_ids.take(np.frombuffer(block, ID_TYPE)).data)
