"""A trained model together with the text that it learned from."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import numpy as np

from w2v_core.analysis.contexts import Occurrences
from w2v_core.analysis.usage import Features, Maps, fitted_maps
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.integrity import index_file
from w2v_core.workspace import corpora
from w2v_core.workspace.entry import Entry


class Evidence:
    def __init__(self, entry: Entry, table: Table, corpus: Corpus) -> None:
        self.model, self.table, self.corpus, self._entry = entry.load(), table, corpus, entry

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self._entry.folder, self.table.folder, self.corpus.folder]

    def occurrences(self, word: str) -> Occurrences:
        return Occurrences(self.corpus, word, self._entry.run.settings.window)

    def document_in_row(self, row: int) -> int:
        document = int(self.corpus.rows.searchsorted(row - 1))
        if document == self.corpus.documents or self.corpus.rows[document] != row - 1:
            raise UserError(
                f'"{self.model.name}" learned from no document in row {row:,}. Give a title, or a match\'s row.'
            )
        return document

    @cached_property
    def features(self) -> Features:
        return Features(self.model, self.corpus)

    @cached_property
    def maps(self) -> Maps:
        path = self.index("usage.npz", lambda scratch: np.savez(scratch, **asdict(fitted_maps(self.features))))
        with np.load(path) as stored:
            return Maps(**stored)

    def index(self, name: str, write: Callable[[Path], object]) -> Path:
        """A file beside the vectors, made at its first use."""
        assert self._entry.result is not None
        return index_file(self._entry.result / name, write)


def evidence_of(entry: Entry) -> Evidence:
    entry.load()
    return _kept(entry, *corpora.text_behind(entry))  # asked each time: its file may have been removed since


@remembered(4, lambda entry, table, corpus: (entry.version, table.folder, table.added, corpus))
def _kept(entry: Entry, table: Table, corpus: Corpus) -> Evidence:
    return Evidence(entry, table, corpus)
