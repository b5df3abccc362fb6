"""Part of a corpus, chosen by one of the table's other columns."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.corpus.corpus import ID_TYPE, Corpus
from w2v_core.corpus.numbers import numbers_of
from w2v_core.corpus.records import Part
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.files import write_json
from w2v_core.storage.records import write_record

Documents = NDArray[np.int64]

FEWEST_TOKENS = 1000


def documents_in(part: Part, table: Table, corpus: Corpus) -> Documents:
    """Enough to train on."""
    documents = documents_meeting(part, table, corpus)
    if (tokens := size_of(corpus, documents)) < FEWEST_TOKENS:
        raise UserError(
            f'The part with {part.column} "{part}" is too small to train on: {tokens:,} tokens in '
            f"{len(documents):,} of the documents, and it needs {FEWEST_TOKENS:,}. Choose more."
        )
    return documents


def documents_meeting(part: Part, table: Table, corpus: Corpus) -> Documents:
    met = [_meeting(one, cells_of(table, corpus, one.column)) for one in part.conditions]
    documents = np.flatnonzero(np.all(met, axis=0))
    return documents if part.tokens is None else np.sort(drawn(corpus, documents, part.tokens))


def cells_of(table: Table, corpus: Corpus, column: str) -> list[str]:
    cells: list[str] = table.cells_at(table.column(column), corpus.rows).to_pylist()
    return cells


def value_counts(cells: list[str]) -> dict[str, int]:
    """Commonest first, in lower case, without the blank."""
    return {value: count for value, count in Counter(map(plain_value, cells)).most_common() if value}


def _meeting(condition: Part, cells: list[str]) -> NDArray[np.bool_]:
    if not (condition.values or condition.has):
        numbers = numbers_of(cells, condition.column)
        low, high = condition.low, condition.high
        return (numbers >= (-np.inf if low is None else low)) & (numbers <= (np.inf if high is None else high))
    known, wanted = value_counts(cells), set[str]()
    for value, anywhere in [*((one, False) for one in condition.values), *((one, True) for one in condition.has)]:
        pattern = re.compile(rf"(?<!\w){re.escape(plain_value(value))}(\.0)?(?!\w)")
        if not (matching := set(filter(pattern.search if anywhere else pattern.fullmatch, known))):
            listed = ", ".join(f'"{one[:60]}"' for one in list(known)[:8])
            place = "in" if anywhere else "as"
            raise UserError(f'No document has "{value}" {place} its {condition.column}. The commonest are {listed}.')
        wanted |= matching
    return np.array([plain_value(cell) in wanted for cell in cells])


def size_of(corpus: Corpus, documents: Documents) -> int:
    return int(np.diff(corpus.offsets)[documents].sum())


def drawn(corpus: Corpus, documents: Documents, tokens: int) -> Documents:
    """Whole documents in a fixed random order, for as long as they fit in `tokens`."""
    order = np.random.default_rng(0).permutation(documents)
    order = order[np.argsort(_first_places(corpus.originals[order]), kind="stable")]  # copies stay together
    return order[: np.searchsorted(np.diff(corpus.offsets)[order].cumsum(), tokens, "right")]


def write_part(folder: Path, whole: Corpus, documents: Documents, part: Part | None) -> None:
    """A corpus of its own. Its cleaning, phrases and letter case are those of the whole."""
    counts, document_counts = np.zeros((2, len(whole.counts)), np.int64)
    originals = _first_places(whole.originals[documents])
    for at, document in enumerate(documents):
        ids, times = np.unique(whole.document(document), return_counts=True)
        counts[ids] += times
        document_counts[ids] += originals[at] == at
    order = np.argsort(-counts, kind="stable")
    new_ids, order = np.argsort(order).astype(ID_TYPE), order[: np.count_nonzero(counts)]
    with (folder / "ids.int32").open("wb") as file:
        file.writelines(new_ids[whole.document(document)].tobytes() for document in documents)
    for name, words in (("words", whole.words), ("spellings", whole.spellings)):
        write_json(folder / f"{name}.json", [words[word_id] for word_id in order.tolist()])
    arrays: dict[str, NDArray[Any]] = {
        "counts": counts[order],
        "document_counts": document_counts[order],
        "capitals": whole.capitals[order],
        "offsets": np.concatenate([[0], np.diff(whole.offsets)[documents].cumsum()]),
        "originals": originals,
        "rows": whole.rows[documents],
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    write_record(
        folder, replace(whole.record, part=part, documents=len(documents), skipped=0, tokens=int(counts.sum()))
    )


def _first_places(values: Documents) -> Documents:
    """For each value, where it first occurs."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return first[which]


def plain_value(value: str) -> str:
    return " ".join(value.split()).lower()
