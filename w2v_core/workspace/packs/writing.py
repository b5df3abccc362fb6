"""Making a pack."""

import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.corpus import sample
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.packed import MAX_UNPACKED
from w2v_core.reports.pin import Pin
from w2v_core.vectors.model import ARRAYS, Model
from w2v_core.workspace import corpora, pins, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.packs import layout
from w2v_core.workspace.records import ImportRecord, RunRecord


def has_text_to_give(entry: Entry) -> bool:
    """Not if it was removed. A visitor may read the host's text, but not hand it on."""
    if not entry.is_run or entry.run.text.table == sample.KEY:
        return False
    workspace = entry.workspace
    with suppress(UserError):
        return workspace.owns(corpora.text_behind(entry)[0].folder)
    return False


@dataclass(frozen=True)
class Packing:
    entry: Entry
    table: Table | None
    pins: list[Pin]

    @classmethod
    def of(cls, entry: Entry, *, text: bool) -> "Packing":
        """Every lab has the sample, so that is never packed. A pin keeps only passages that the reader will have."""
        entry.load()
        table, quotable = None, None
        if entry.is_run and entry.run.text.table == sample.KEY:
            quotable = entry.run.text.sha256
        elif text and has_text_to_give(entry):
            table, quotable = corpora.text_behind(entry)[0], entry.run.text.sha256
        fingerprint, every = entry.fingerprint(), (one.pin for one in pins.listed(entry.workspace).values())
        own = [pin for pin in every if any(model.fingerprint == fingerprint for model in pin.models)]
        return cls(entry, table, [pin.quoting_only(quotable) for pin in own])

    def write(self, path: Path) -> None:
        entry, model = self.entry, self.entry.load(read_all=True)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(layout.INDEX, msgspec.json.encode(self._index()))
            _write_model(archive, model)
            for name in (*layout.REPORTS, layout.WATCHED, layout.FRAME_EPOCHS, layout.FRAMES):
                if (entry.folder / name).exists():
                    packing = zipfile.ZIP_STORED if name == layout.FRAMES else None
                    archive.writestr(name, (entry.folder / name).read_bytes(), packing)
            with suppress(UserError):  # an old run may have lost its start
                if entry.is_run and (start := warm_starts.start_of(entry, model.words)):
                    _write_array(archive, layout.START_ROWS, start[0].astype(np.int64))
                    _write_array(archive, layout.START_VECTORS, start[1])
            _write_lines(archive, layout.PINS, [self.pins])
            if self.table:
                _write_lines(archive, layout.TEXT, self.table.batches())
            if sum(one.file_size for one in archive.infolist()) > MAX_UNPACKED:
                raise UserError(
                    f"A pack holds up to {size_text(MAX_UNPACKED)}. Leave the text out, or export the vectors."
                )

    def _index(self) -> layout.Index:
        record = self.entry.record
        assert isinstance(record, RunRecord | ImportRecord)
        if isinstance(record, ImportRecord):  # where its file lay is nobody else's business
            record = replace(record, source=replace(record.source, path=None))
        table = replace(self.table.record, name=self.entry.run.text.name) if self.table else None
        return layout.Index(layout.FORMAT, record, self.entry.outcome, table)


def _write_model(archive: zipfile.ZipFile, model: Model) -> None:
    archive.writestr("words.json", msgspec.json.encode(model.words))
    if model.spellings is not None:
        archive.writestr("spellings.json", msgspec.json.encode(model.spellings))
    for name in ARRAYS:
        if (array := getattr(model, name)) is not None:
            _write_array(archive, f"{name}.npy", array)


def _write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any]) -> None:
    """Not compressed, which would gain little."""
    with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as file:
        np.lib.format.write_array(file, np.ascontiguousarray(array), (1, 0), allow_pickle=False)


def _write_lines(archive: zipfile.ZipFile, name: str, batches: Iterable[Iterable[object]]) -> None:
    with archive.open(name, "w", force_zip64=True) as file:
        for batch in batches:
            file.write(msgspec.json.Encoder().encode_lines(batch))
