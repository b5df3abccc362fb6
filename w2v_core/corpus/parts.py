"""Part of a corpus, chosen by one of the table's other columns."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.corpus.corpus import ID_TYPE, Corpus
from w2v_core.corpus.metadata import number_in
from w2v_core.corpus.records import Part
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.files import write_json
from w2v_core.storage.records import write_record

Documents = NDArray[np.int64]

FEWEST_TOKENS = 1000
_NUMERIC_SHARE = 0.8


def documents_in(part: Part, table: Table, corpus: Corpus) -> Documents:
    cells = cells_of(table, corpus, part.column)
    if part.values:
        known = value_counts(cells)
        if absent := [value for value in part.values if plain_value(value) not in known]:
            listed = ", ".join(f'"{value}"' for value in list(known)[:8])
            raise UserError(f'No document has "{absent[0]}" as its {part.column}. The commonest are {listed}.')
        wanted = set(map(plain_value, part.values))
        chosen = np.array([plain_value(cell) in wanted for cell in cells])
    else:
        numbers = numbers_of(cells, part.column)
        chosen = numbers >= (-np.inf if part.low is None else part.low)
        chosen &= numbers <= (np.inf if part.high is None else part.high)
    documents = np.flatnonzero(chosen)
    if part.tokens is not None:
        documents = np.sort(drawn(corpus, documents, part.tokens))
    if (tokens := size_of(corpus, documents)) < FEWEST_TOKENS:
        raise UserError(
            f'The part with {part.column} "{part}" is too small to train on: {tokens:,} tokens in '
            f"{len(documents):,} of the documents, and it needs {FEWEST_TOKENS:,}. Choose more."
        )
    return documents


def cells_of(table: Table, corpus: Corpus, column: str) -> list[str]:
    cells: list[str] = table.cells(table.column(column)).take(corpus.rows).to_pylist()
    return cells


def value_counts(cells: list[str]) -> dict[str, int]:
    """Commonest first, in lower case, without the blank."""
    return {value: count for value, count in Counter(map(plain_value, cells)).most_common() if value}


def is_numeric(cells: list[str]) -> bool:
    some = [cell for cell in cells[:: len(cells) // 500 + 1] if cell.strip()]
    return bool(some) and sum(number_in(cell) is not None for cell in some) >= _NUMERIC_SHARE * len(some)


def numbers_of(cells: list[str], column: str) -> NDArray[np.float64]:
    """NaN for a cell that holds none, which no range then takes."""
    if not is_numeric(cells):
        raise UserError(
            f'"{column}" does not hold numbers, or dates with a four-digit year. Choose its values instead.'
        )
    numbers = {cell: number_in(cell) for cell in set(cells)}
    return np.array([numbers[cell] for cell in cells], np.float64)


def size_of(corpus: Corpus, documents: Documents) -> int:
    return int(np.diff(corpus.offsets)[documents].sum())


def drawn(corpus: Corpus, documents: Documents, tokens: int) -> Documents:
    """Whole documents in a fixed random order, for as long as they fit in `tokens`."""
    order = np.random.default_rng(0).permutation(documents)
    return order[: np.searchsorted(np.diff(corpus.offsets)[order].cumsum(), tokens, "right")]


def write_part(folder: Path, whole: Corpus, documents: Documents, part: Part | None) -> None:
    """A corpus of its own. Its cleaning, phrases and letter case are those of the whole."""
    counts, document_counts = np.zeros((2, len(whole.counts)), np.int64)
    for document in documents:
        ids, times = np.unique(whole.document(document), return_counts=True)
        counts[ids] += times
        document_counts[ids] += 1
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
        "rows": whole.rows[documents],
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    write_record(
        folder, replace(whole.record, part=part, documents=len(documents), skipped=0, tokens=int(counts.sum()))
    )


def plain_value(value: str) -> str:
    return " ".join(value.split()).lower()
