"""Bringing a pack into a workspace. Its corpus is cut afresh, and must come out as the model learned it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from w2v_core.corpus import sample
from w2v_core.corpus.readers.layout import Contents, check_width
from w2v_core.corpus.table import Table, write_table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.reports.pin import Pin
from w2v_core.storage.files import staged_folder, write_json
from w2v_core.storage.integrity import Seal
from w2v_core.training.progress import Progress
from w2v_core.vectors.catalogue import CATALOGUE
from w2v_core.vectors.model import Model
from w2v_core.workspace import corpora, logs, models, pins, tables, warm_starts
from w2v_core.workspace.derived import key_of, made_once
from w2v_core.workspace.entry import Entry, result_folder
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.packs import layout
from w2v_core.workspace.packs.reading import Pack, opened, require
from w2v_core.workspace.records import ImportRecord, Origin, Role, RunRecord

_NAMING = ("model", "other", "run")  # in a pin's link


class Unpacked(NamedTuple):
    entry: Entry
    has_text: bool
    pins: int


def unpack(workspace: Workspace, path: Path, name: str | None) -> Unpacked:
    """With no `name`, it keeps its own, or takes the next that is free."""
    with opened(path) as pack, ExitStack() as undoing:
        record, has_text = pack.index.record, False
        if not name:
            name = models.free_name(workspace, record.name) if models.named(workspace, record.name) else record.name
        name = models.new_name(workspace, name)
        workspace.check_room(2 * pack.unpacked)  # the text also makes an index and a corpus
        pinned = pack.lines(layout.PINS, Pin)
        pins.check_room(workspace, pinned)
        model = pack.model()
        if isinstance(record, ImportRecord):  # mending it must not read a path, or fetch an address, that a pack names
            offer = record.source.offer if record.source.offer in CATALOGUE.values() else None
            record = replace(record, source=replace(record.source, path=None, offer=offer))
        else:
            table = undoing.enter_context(_table(workspace, pack, record.text))
            record = replace(record, text=_origin(workspace, table, record, model), role=Role.MODEL)
            has_text = table is not None
        entry = models.create(workspace, replace(record, name=name, attempt=0), lambda into: _fill(into, pack, model))
    for pin in pinned:
        pins.add(workspace, _relinked(pin, pack.index.record, entry))
    return Unpacked(entry, has_text, len(pinned))


@contextmanager
def _table(workspace: Workspace, pack: Pack, text: Origin) -> Iterator[Table | None]:
    """The workspace's own copy, if it has one. A new one goes again if the rest fails."""
    if text.table == sample.KEY:
        yield tables.sample_table(workspace)
        return
    if (own := tables.same_file(workspace, text.sha256, text.chosen)) or not (record := pack.index.table):
        yield own
        return
    check_width(width := len(record.columns))
    require(0 < width == len(set(record.columns)), "its columns")

    def write(folder: Path) -> None:
        contents = Contents(record.columns, pack.rows(width), record.notes, record.used)
        same: dict[str, Any] = {"sha256": text.sha256, "chosen": text.chosen, "in_memory": text.in_memory}
        write_table(folder, text.name, contents, token_columns=record.token_columns, **same)

    # Keyed by what it holds. Under the key that it claims, it could stand in for the real file.
    folder = workspace.tables / key_of(layout.TEXT, pack.text_digest(), record.columns, text.sha256)
    table = made_once(workspace, folder, write, Table)
    try:
        yield table
    except BaseException:
        tables.delete(workspace, table)
        raise


def _origin(workspace: Workspace, table: Table | None, record: RunRecord, model: Model) -> Origin:
    text = record.text
    if table is None:  # its own file will be recognised, if that is ever added
        return replace(text, table=key_of("absent", text.sha256), corpus=key_of("absent", text.corpus))
    corpus = corpora.cut_again(workspace, table, text, record.settings.cleaning)
    same = corpus is not None and Vocabulary(corpus, record.settings).words == model.words
    require(same, "its text is not the one that the model learned from")
    assert corpus is not None
    return replace(text, table=table.key, corpus=corpus.key, checksum=corpus.checksum)


def _fill(folder: Path, pack: Pack, model: Model) -> None:
    with staged_folder(result_folder(folder, 0)) as result:
        model.save(result)
        write_json(result / "outcome.json", msgspec.to_builtins(pack.index.outcome))
        Seal(result).make()
    if isinstance(pack.index.record, RunRecord):
        for name in layout.REPORTS:
            logs.append(folder / name, *map(asdict, pack.lines(name, Progress)))
        logs.append(folder / layout.WATCHED, *pack.lines(layout.WATCHED, list[str])[-1:])
        logs.append(folder / layout.FRAME_EPOCHS, *pack.lines(layout.FRAME_EPOCHS, float))
        (folder / layout.FRAMES).write_bytes(pack.frames())
        warm_starts.save(folder, pack.start())


def _relinked(pin: Pin, was: RunRecord | ImportRecord, entry: Entry) -> Pin:
    """Its link names the model. The keys of choices about a text, such as a part, hold the start of the text's key."""
    query = pin.query | {key: [entry.name] for key in _NAMING if pin.query.get(key) == [was.name]}
    if isinstance(was, RunRecord) and (old := was.text.table):
        new = entry.run.text.table
        query = {key.replace(old[:6], new[:6]): [new] if values == [old] else values for key, values in query.items()}
    return replace(pin, query=query)
