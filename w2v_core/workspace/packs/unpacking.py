"""Bringing a pack into a workspace. Its corpus is cut afresh, and must come out as the model learned it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from msgspec.structs import replace

from w2v_core.corpus import sample
from w2v_core.corpus.readers.layout import Contents, check_width
from w2v_core.corpus.records import TableRecord
from w2v_core.corpus.table import Table, write_table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.formatting import counted
from w2v_core.packed import MAX_UNPACKED
from w2v_core.reports.pin import Pin
from w2v_core.storage.files import staged_folder, write_json
from w2v_core.storage.integrity import Seal
from w2v_core.storage.records import stamped
from w2v_core.training.progress import Progress
from w2v_core.vectors.catalogue import CATALOGUE
from w2v_core.vectors.model import Model
from w2v_core.workspace import corpora, logs, models, pins, tables, warm_starts
from w2v_core.workspace.derived import key_of, made_once
from w2v_core.workspace.entry import Entry, result_folder
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.packs import layout
from w2v_core.workspace.packs.pin_privacy import MODEL_KEYS
from w2v_core.workspace.packs.reading import Pack, opened, require
from w2v_core.workspace.records import ImportRecord, Origin, Role, RunRecord

_BYTES_FOR_A_CELL = 4  # in a table's index, even for a blank one
_EXCERPT_NOTE = "Its pack held only the rows that the model learned from. The other rows are blank."


class Unpacked(NamedTuple):
    entry: Entry
    has_text: bool
    pins: int


def unpack(workspace: Workspace, path: Path, name: str | None) -> Unpacked:
    """With no `name`, it keeps its own, or takes the next that is free.

    Imports take turns. Two at once would share a new text, and the one that failed would remove it.
    """
    workspace.root.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.root / "unpacking.lock"), opened(path) as pack:
        return _unpack(workspace, pack, name)


def _unpack(workspace: Workspace, pack: Pack, name: str | None) -> Unpacked:
    record, table = pack.index.record, None
    if not name:
        name = models.free_name(workspace, record.name) if models.named(workspace, record.name) else record.name
    name = models.new_name(workspace, name)
    workspace.check_room(2 * pack.unpacked)  # the text also makes an index and a corpus
    pinned = pack.pins()
    pins.check_room(workspace, pinned)
    model = pack.model()
    with ExitStack() as undoing:
        if isinstance(record, ImportRecord):  # mending it must not read a path, or fetch an address, that a pack names
            offer = record.source.offer if record.source.offer in CATALOGUE.values() else None
            record = replace(record, source=replace(record.source, path=None, offer=offer))
        else:
            table = undoing.enter_context(_table(workspace, pack, record.text))
            record = replace(record, text=_origin(workspace, table, record, model), role=Role.MODEL)
        entry = models.create(workspace, replace(record, name=name, attempt=0), lambda into: _fill(into, pack, model))
    pins.add(workspace, [_relinked(pin, pack.index.record, entry) for pin in pinned])
    return Unpacked(entry, table is not None, len(pinned))


@contextmanager
def _table(workspace: Workspace, pack: Pack, text: Origin) -> Iterator[Table | None]:
    """The workspace's own copy, if it has one. A new one goes again if the rest fails."""
    if text.table == sample.KEY:
        yield tables.sample_table(workspace)
        return
    if (own := tables.same_file(workspace, text.sha256, text.chosen)) or not (record := pack.index.table):
        yield own
        return

    # Keyed by what it holds. Under the key that it claims, it could stand in for the real file.
    digest = pack.text_digest()
    folder = workspace.tables / key_of(layout.TEXT, digest, record.columns, text.sha256)
    is_new = not folder.exists()
    table = made_once(workspace, folder, partial(_write_text, workspace, pack, record, text, digest), Table)
    try:
        yield table
    except BaseException:
        if is_new:
            tables.delete(workspace, table)
        raise


def _write_text(workspace: Workspace, pack: Pack, record: TableRecord, text: Origin, digest: str, folder: Path) -> None:
    """An excerpt gets a name and a checksum of its own, so that it is never taken for the whole file."""
    check_width(width := len(record.columns))
    require(0 < width == len(set(record.columns)) and text.column in record.columns, "its columns")
    name, sha256, rows, notes = text.name, text.sha256, pack.rows(width), record.notes
    if (numbers := pack.row_numbers()) is not None:
        size_of_index = _BYTES_FOR_A_CELL * width * (int(numbers[-1]) + 1)
        require(size_of_index <= MAX_UNPACKED, layout.ROW_NUMBERS)
        workspace.check_room(size_of_index)
        name = f"{text.name} ({counted(len(numbers), 'row')} from a pack)"
        sha256 = digest
        rows = _among_blank_rows(rows, numbers.tolist(), width)
        notes = [_EXCERPT_NOTE]
        if text.part:
            pack.learned_tokens().save(folder)
    write_table(
        folder,
        name,
        Contents(record.columns, rows, notes, record.used),
        sha256=sha256,
        chosen=text.chosen,
        in_memory=text.in_memory,
        token_columns=record.token_columns,
        text_column=text.column,
    )


def _among_blank_rows(rows: Iterator[list[str]], numbers: list[int], width: int) -> Iterator[list[str]]:
    """Each row keeps its number, by which passages and pins cite it."""
    blank, next_number = [""] * width, 0
    for number, row in zip(numbers, rows, strict=True):
        yield from repeat(blank, number - next_number)
        yield row
        next_number = number + 1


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
        write_json(result / "outcome.json", stamped(pack.index.outcome))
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
    query = pin.query | {key: [entry.name] for key in MODEL_KEYS if pin.query.get(key) == [was.name]}
    if isinstance(was, RunRecord) and (old := was.text.table):
        new = entry.run.text.table
        query = {key.replace(old[:6], new[:6]): [new] if values == [old] else values for key, values in query.items()}
    return replace(pin, query=query)
