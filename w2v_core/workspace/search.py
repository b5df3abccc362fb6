"""Finding a model's documents: by meaning, and by title."""

import re
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz import fuzz, process, utils

from w2v_core.analysis.documents import DocumentVectors
from w2v_core.analysis.neighbours import highest
from w2v_core.caching import remembered
from w2v_core.corpus.metadata import label, title_column, title_of, year_column
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.blending import Table
from w2v_core.workspace.evidence import Evidence

_OPENING = 300  # characters
_TITLES_AT_ONCE = 100_000


class Match(Result):
    document: str
    row: int  # in the table, from 1
    similarity: float
    opening: str


class Search:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._table, self._corpus = evidence, evidence.table, evidence.corpus

    def near_words(self, words: list[str], k: int) -> list[Match]:
        return self._matches(self._cosines(self._vectors.of_words(words)), k)

    def near_document(self, document: int, k: int) -> list[Match]:
        if self._lengths[document] == np.inf:
            raise UserError(f"{self.label(document)} holds no word that the model has. Choose another document.")
        cosines = self._cosines(self._vectors.of_document(document))
        cosines[self._corpus.originals[document]] = -np.inf
        return self._matches(cosines, k)

    def titled(self, text: str, k: int = 8) -> tuple[list[int], bool]:
        """Documents that `text` may name, and whether the first has just that title, with or without its year.

        Then come the titles that hold it, the shortest first: Godfather offers The Godfather. Titles that are only
        spelled like it come last, and not at all if one is exact.
        """
        wanted, titles = utils.default_process(text), self._plain_titles
        undated = _where(pc.equal(titles, re.sub(r" +\d{4}$", "", wanted)))
        dated = (at for at in undated if utils.default_process(self.label(at)).split() == wanted.split())
        exact = _where(pc.equal(titles, wanted))[:k] or list(islice(dated, k))
        holding = _where(pc.match_substring_regex(titles, f"(^| ){wanted}( |$)")) if wanted else []
        lengths = pc.utf8_length(titles).to_numpy()[holding]
        shortest = [holding[at] for at in np.argsort(lengths, kind="stable")[: 2 * k]]
        found = list(dict.fromkeys([*exact, *shortest, *([] if exact else self._spelled_like(wanted, k))]))
        if not found:
            raise UserError(f'No document has a title like "{text}". Check the spelling, or search by words.')
        return found[: k + len(exact)], bool(exact)

    def _spelled_like(self, wanted: str, k: int) -> list[int]:
        like = [
            (-score, number * _TITLES_AT_ONCE + at)
            for number, some in enumerate(self._plain_titles.chunks)
            for _, score, at in process.extract(wanted, some.to_pylist(), scorer=fuzz.ratio, limit=k, score_cutoff=70)
        ]
        return [at for _, at in sorted(like)]

    def label(self, document: int) -> str:
        return label(self._table.row(index := int(self._corpus.rows[document])), index, self._corpus.column)

    def labels(self, documents: NDArray[np.intp]) -> list[str]:
        """The same for many at once."""
        others, rows = (
            [name for name in self._table.columns if name != self._corpus.column],
            self._corpus.rows[documents],
        )
        needed = filter(None, (title_column(others), year_column(others)))
        cells = {name: self._table.cells_at(name, rows).to_pylist() for name in needed}
        return [
            label({name: some[at] for name, some in cells.items()}, row, self._corpus.column)
            for at, row in enumerate(rows.tolist())
        ]

    @cached_property
    def _plain_titles(self) -> pa.ChunkedArray:
        """In lower case, with only letters, digits and spaces."""
        column = title_column([name for name in self._table.columns if name != self._corpus.column])
        chunks = []
        for first in range(0, self._corpus.documents, _TITLES_AT_ONCE):
            rows = self._corpus.rows[first : first + _TITLES_AT_ONCE]
            cells = self._table.cells(column).take(rows).to_pylist() if column else [""] * len(rows)
            chunks.append(pa.array(map(utils.default_process, map(title_of, cells, rows.tolist())), pa.string()))
        return pa.chunked_array(chunks)

    @cached_property
    def _vectors(self) -> DocumentVectors:
        return DocumentVectors(self._evidence.model, self._corpus)

    @cached_property
    def _lengths(self) -> NDArray[np.float32]:
        def write(scratch: Path) -> None:
            np.save(scratch, self._vectors.lengths())

        return np.asarray(np.load(self._evidence.index("document_lengths.npy", write)))

    def _cosines(self, direction: Table) -> NDArray[np.float32]:
        listed = self._corpus.is_original & (self._lengths < np.inf)
        return np.where(listed, self._vectors.products(direction) / self._lengths, -np.inf)

    def _matches(self, cosines: NDArray[np.float32], k: int) -> list[Match]:
        corpus = self._corpus
        return [
            Match(
                document=self.label(document),
                row=(index := int(corpus.rows[document])) + 1,
                similarity=float(cosines[document]),
                opening=corpus.rules.visible(self._table.row(index)[corpus.column]).lstrip()[:_OPENING],
            )
            for document in highest(cosines, k)
        ]


@remembered(4, lambda evidence: evidence)
def search_in(evidence: Evidence) -> Search:
    return Search(evidence)


def _where(mask: pa.ChunkedArray) -> list[int]:
    return list(pc.indices_nonzero(mask).to_pylist())
