"""Deciding what goes into a pack: which rows of the text, and how much of each pin."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from w2v_core.corpus import sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.reports.pin import Pin
from w2v_core.workspace import corpora, models, pins, welcome
from w2v_core.workspace.entry import Entry, fingerprint_in
from w2v_core.workspace.packs.pin_privacy import Inside, packed_pin


@dataclass(frozen=True)
class PackedText:
    table: Table
    corpus: Corpus  # that the model learned from
    is_excerpt: bool  # only the rows of that corpus go in

    @property
    def rows(self) -> NDArray[np.int64]:
        return self.corpus.rows if self.is_excerpt else np.arange(self.table.record.rows)

    def has_cell(self, text: str) -> bool:
        """Whether `text` names a column, or stands in one of these rows, outside the text column."""
        other_columns = (name for name in self.table.columns if name != self.corpus.column)
        cells = (self.table.cells_at(name, self.rows) for name in other_columns)
        return text in self.table.columns or any(
            pc.any(pc.match_substring(column, text, ignore_case=True)).as_py() for column in cells
        )


def text_to_give(entry: Entry, *, all_rows: bool = False) -> PackedText | None:
    """None if it was removed, or is the sample. A visitor may read the host's text, but not hand it on."""
    if not entry.is_run or entry.run.text.table == sample.KEY:
        return None
    with suppress(UserError):
        table, corpus = corpora.text_behind(entry)
        if entry.workspace.owns(table.folder):
            came_as_excerpt = corpora.is_excerpt(table, entry.run.text)
            leaves_rows_out = corpus.documents < table.record.rows and not all_rows
            return PackedText(table, corpus, is_excerpt=came_as_excerpt or leaves_rows_out)
    return None


@dataclass(frozen=True)
class PackContents:
    entry: Entry
    text: PackedText | None

    @cached_property
    def original_pins(self) -> list[Pin]:
        """The pins that use the model."""
        fingerprint = self.entry.fingerprint()
        every_pin = (stored.pin for stored in pins.listed(self.entry.workspace).values())
        return [pin for pin in every_pin if any(model.fingerprint == fingerprint for model in pin.models)]

    @cached_property
    def pins(self) -> list[Pin]:
        """The same, with only what may go along."""
        if not self.original_pins:
            return []
        readable_text = self._text_that_the_reader_has()
        inside = Inside(
            fingerprints={self.entry.fingerprint() or "", *self._harmless_fingerprints()},
            text=readable_text is not None,
            has_word=self.entry.load().knows,
            has_cell=lambda cell: readable_text is not None and readable_text.has_cell(cell),
        )
        return [packed_pin(pin, inside) for pin in self.original_pins]

    def _text_that_the_reader_has(self) -> PackedText | None:
        if self.entry.is_run and self.entry.run.text.table == sample.KEY:  # every lab has it
            return PackedText(*corpora.text_behind(self.entry), is_excerpt=False)
        return self.text

    def _harmless_fingerprints(self) -> set[str]:
        workspace = self.entry.workspace
        others = [*models.entries(workspace), Entry(workspace, welcome.folder_in(workspace))]
        fingerprints = (fingerprint_in(one.result) for one in others if one.result and self._is_harmless(one))
        return set(filter(None, fingerprints))

    def _is_harmless(self, other: Entry) -> bool:
        """Whether another model's words and methods come from no text of the user's but this model's."""
        if not other.is_run or other.run.text.table == sample.KEY:
            return True
        if not self.entry.is_run:
            return False
        own_text, other_text = self.entry.run.text, other.run.text
        if self.text and not self.text.is_excerpt:
            return (other_text.sha256, other_text.chosen) == (own_text.sha256, own_text.chosen)
        return other_text.same_text(own_text) and other_text.documents == own_text.documents
