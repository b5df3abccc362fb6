"""What people may ask of work: to stop, to go on, and to watch some words. Every request is checked for ownership."""

from filelock import FileLock
from msgspec.structs import replace

from w2v_core.errors import UserError
from w2v_core.storage.files import remove_file
from w2v_core.storage.records import write_record
from w2v_core.workspace import logs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.records import VectorSource


def stop(entry: Entry) -> None:
    """The host may also stop a visitor's work, to free the machine. Work that has ended is left as it is."""
    if entry.workspace.host:
        entry.workspace.check_owns(entry.folder, entry.name)
    if entry.again().active:
        (entry.folder / "stop").touch()


def watch(entry: Entry, words: list[str]) -> None:
    entry.workspace.check_owns(entry.folder, entry.name)
    logs.append(entry.again().folder / "watch.jsonl", words)


def list_watched(entry: Entry, min_count: int | None, hide_names: bool) -> None:
    entry.workspace.check_owns(entry.folder, entry.name)
    logs.append(entry.again().folder / "listing.jsonl", [min_count, hide_names])


def check_resumable(entry: Entry) -> None:
    entry.workspace.check_owns(entry.folder, entry.name)
    if not entry.record:
        raise UserError(entry.problem)
    if not entry.resumable:
        raise UserError(f'"{entry.name}" is {entry.status}, so there is nothing to resume.')


def reopen(entry: Entry, source: VectorSource | None = None) -> Entry:
    """Open another attempt at work that ended early; a download may change its `source`. Nothing is removed."""
    check_resumable(entry.again())
    with FileLock(entry.folder / "reopening.lock"):
        check_resumable(entry := entry.again())  # of two requests at once, the second finds it queued
        assert entry.record is not None
        for name in ("stop", "begun", "notes.jsonl", "claimed"):
            remove_file(entry.folder / name)
        changes = {"source": source} if source else {}
        write_record(entry.folder, replace(entry.record, attempt=entry.record.attempt + 1, **changes))
    return entry.again()
