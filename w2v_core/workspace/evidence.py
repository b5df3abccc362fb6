"""A trained model together with the text that it learned from."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process, utils

from w2v_core.analysis.contexts import Occurrences
from w2v_core.analysis.documents import document_vectors, query_vector
from w2v_core.analysis.neighbours import highest
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.metadata import label, title_column, year_column
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.storage.integrity import index_file
from w2v_core.workspace.entry import Entry

_OPENING = 300  # characters


class Match(Result):
    document: str
    row: int  # in the table, from 1
    similarity: float
    opening: str


class Evidence:
    def __init__(self, entry: Entry, table: Table, corpus: Corpus) -> None:
        self.model, self.table, self.corpus, self._entry = entry.load(), table, corpus, entry

    def occurrences(self, word: str) -> Occurrences:
        return Occurrences(self.corpus, word, self._entry.run.settings.window)

    def near_words(self, words: list[str], k: int) -> list[Match]:
        return self._matches(self._vectors[:-1] @ query_vector(self.model, words, self._vectors[-1]), k)

    def near_document(self, document: int, k: int) -> list[Match]:
        cosines = self._vectors[:-1] @ self._vectors[document]
        cosines[self.corpus.originals == self.corpus.originals[document]] = -np.inf
        return self._matches(cosines, k)

    def document_in_row(self, row: int) -> int:
        document = int(self.corpus.rows.searchsorted(row - 1))
        if document == self.corpus.documents or self.corpus.rows[document] != row - 1:
            raise UserError(
                f'"{self.model.name}" learned from no document in row {row:,}. Give a title, or a match\'s row.'
            )
        return document

    def titled(self, text: str, k: int = 8) -> tuple[list[int], bool]:
        """The documents whose title is `text`, with or without its year, or failing that is like it; and which."""
        wanted, titles = utils.default_process(text), self._plain_titles
        if exact := [at for at, names in enumerate(zip(*titles, strict=True)) if wanted in names]:
            return exact[:k], True
        holding = [at for at, title in enumerate(titles[0]) if wanted and f" {wanted} " in f" {title} "]
        like = process.extract(wanted, titles[0], scorer=fuzz.ratio, limit=k, score_cutoff=70)
        if not (found := list(dict.fromkeys([*holding, *(at for _, _, at in like)]))):
            raise UserError(f'No document has a title like "{text}". Check the spelling, or search by words.')
        return found[:k], False

    @cached_property
    def labels(self) -> list[str]:
        others = [name for name in self.table.columns if name != self.corpus.column]
        names = [name for name in others if name in (title_column(others), year_column(others))]
        cells = {name: self.table.cells(name).to_pylist() for name in names}
        return [label({name: cells[name][at] for name in names}, at, "") for at in self.corpus.rows.tolist()]

    @cached_property
    def _plain_titles(self) -> tuple[list[str], list[str]]:
        """In lower case and without punctuation: without the year, and with it."""
        bare = [utils.default_process(re.sub(r" \(\d{4}\)$", "", one)) for one in self.labels]
        return bare, list(map(utils.default_process, self.labels))

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        assert self._entry.result is not None
        path = self._entry.result / "documents.npy"
        index_file(path, lambda scratch: np.save(scratch, document_vectors(self.model, self.corpus)))
        return np.asarray(np.load(path, mmap_mode="r"))

    def _matches(self, cosines: NDArray[np.float32], k: int) -> list[Match]:
        matches = []
        cosines[self.corpus.originals != np.arange(len(cosines))] = -np.inf  # a copy is listed once
        for document in highest(cosines, k):
            row, column = self.table.row(index := int(self.corpus.rows[document])), self.corpus.column
            matches.append(
                Match(
                    document=label(row, index, column),
                    row=index + 1,
                    similarity=float(cosines[document]),
                    opening=self.corpus.rules.visible(row[column]).lstrip()[:_OPENING],
                )
            )
        return matches
