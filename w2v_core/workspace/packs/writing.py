"""Writing a pack. One that an import would refuse is never written."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.packed import MAX_UNPACKED, most_unpacked
from w2v_core.storage import migrations
from w2v_core.vectors.model import ARRAYS, Model
from w2v_core.workspace import warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.packs import layout
from w2v_core.workspace.packs.contents import PackContents, PackedText
from w2v_core.workspace.records import ImportRecord, RunRecord

_WAYS_TO_SHRINK = "Leave the text out, or export the vectors."


def write_pack(contents: PackContents, path: Path) -> None:
    unpacked_size = _write_zip(contents, path, zipfile.ZIP_DEFLATED)
    if unpacked_size > MAX_UNPACKED:
        raise UserError(f"A pack holds up to {size_text(MAX_UNPACKED)}. {_WAYS_TO_SHRINK}")
    if unpacked_size > most_unpacked(path.stat().st_size):  # it shrank so far that it would be taken for a zip bomb
        _write_zip(contents, path, zipfile.ZIP_STORED)


def _write_zip(contents: PackContents, path: Path, compression: int) -> int:
    """Returns the size of its files, unpacked."""
    entry = contents.entry
    model = entry.load(read_all=True)
    with zipfile.ZipFile(path, "w", compression, compresslevel=1) as archive:
        _write_json(archive, layout.INDEX, _index(contents))
        _write_model(archive, model)
        _write_run(archive, entry, model)
        _write_lines(archive, layout.PINS, ([pin] for pin in contents.pins))
        if contents.text:
            _write_text(archive, contents.text)
        return sum(file.file_size for file in archive.infolist())


def _index(contents: PackContents) -> layout.Index:
    record, table = contents.entry.record, None
    assert isinstance(record, RunRecord | ImportRecord)
    if isinstance(record, ImportRecord):  # where its file lay is nobody else's business
        record = replace(record, source=replace(record.source, path=None))
    elif text := contents.text:
        # The notes on how a file was read may name its rows, or a folder's files.
        notes = [] if text.is_excerpt else text.table.record.notes
        table = replace(text.table.record, name=record.text.name, rows=len(text.rows), notes=notes, sheets=[])
    return layout.Index(layout.FORMAT, record, contents.entry.outcome, table, migrations.FORMAT)


def _write_model(archive: zipfile.ZipFile, model: Model) -> None:
    _write_json(archive, "words.json", model.words)
    if model.spellings is not None:
        _write_json(archive, "spellings.json", model.spellings)
    for name in ARRAYS:
        if (array := getattr(model, name)) is not None:
            _write_array(archive, f"{name}.npy", array)


def _write_run(archive: zipfile.ZipFile, entry: Entry, model: Model) -> None:
    for name in (*layout.REPORTS, layout.WATCHED, layout.FRAME_EPOCHS):
        if (entry.folder / name).exists():
            archive.writestr(name, _thinned_log((entry.folder / name).read_bytes()))
    if (entry.folder / layout.FRAMES).exists():
        archive.writestr(layout.FRAMES, (entry.folder / layout.FRAMES).read_bytes(), zipfile.ZIP_STORED)
    with suppress(UserError):  # an old run may have lost its start
        if entry.is_run and (start := warm_starts.start_of(entry, model.words)):
            rows, vectors = start
            _write_array(archive, layout.START_ROWS, rows.astype(np.int64))
            _write_array(archive, layout.START_VECTORS, vectors)


def _thinned_log(log: bytes) -> bytes:
    """A run of days may report more than a pack takes. Every other line then goes, but never the last."""
    while len(log) > layout.MAX_JSON_BYTES and len(lines := log.splitlines(keepends=True)) > 1:
        log = b"".join(reversed(lines[::-2]))
    return log


def _write_text(archive: zipfile.ZipFile, text: PackedText) -> None:
    _write_lines(archive, layout.TEXT, _batches_of_rows(text))
    if not text.is_excerpt:
        return
    corpus = text.corpus
    _write_array(archive, layout.ROW_NUMBERS, text.rows.astype(np.int64))
    if corpus.record.part:
        _write_json(archive, layout.TOKEN_WORDS, [corpus.words, corpus.spellings])
        _write_array(archive, layout.TOKEN_CAPITALS, corpus.capitals)
        _write_array(archive, layout.TOKEN_IDS, corpus.ids, compressed=True)


def _batches_of_rows(text: PackedText) -> Iterator[Iterable[tuple[str, ...]]]:
    is_packed = np.zeros(text.table.record.rows, np.bool_)
    is_packed[text.rows] = True
    first = 0
    for batch in text.table.batches():
        yield compress(batch, is_packed[first : first + len(batch)])
        first += len(batch)


def _write_json(archive: zipfile.ZipFile, name: str, value: object) -> None:
    archive.writestr(name, _within_limit(name, msgspec.json.encode(value)))


def _write_lines(archive: zipfile.ZipFile, name: str, batches: Iterable[Iterable[object]]) -> None:
    with archive.open(name, "w", force_zip64=True) as file:
        for batch in batches:
            lines = (_within_limit(name, msgspec.json.encode(value) + b"\n") for value in batch)
            file.write(b"".join(lines))


def _within_limit(name: str, encoded: bytes) -> bytes:
    if len(encoded) > layout.MAX_JSON_BYTES:
        raise UserError(
            f"A list of words or one row of text may have {size_text(layout.MAX_JSON_BYTES)} in a pack, and its {name} "
            f"would have one of {size_text(len(encoded))}. {_WAYS_TO_SHRINK}"
        )
    return encoded


def _write_array(archive: zipfile.ZipFile, name: str, array: NDArray[Any], *, compressed: bool = False) -> None:
    """Compressing vectors would gain little."""
    with archive.open(name if compressed else zipfile.ZipInfo(name), "w", force_zip64=True) as file:
        np.lib.format.write_array(file, np.ascontiguousarray(array), (1, 0), allow_pickle=False)
