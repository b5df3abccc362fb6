"""Records: typed values that are stored with the number of their format, such as a folder's `record.json`."""

from pathlib import Path
from typing import TypeVar

import msgspec

from w2v_core.errors import UserError
from w2v_core.storage import migrations
from w2v_core.storage.files import read_json, write_json
from w2v_core.storage.migrations import Kind, Raw

FILE = "record.json"

_T = TypeVar("_T")


class NewerError(UserError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was written by a newer Word2Vec Lab. Upgrade to open it.")


def stamped(record: msgspec.Struct) -> Raw:
    """The record as it is stored: plain values, with today's format."""
    return {"format": migrations.FORMAT, **msgspec.to_builtins(record)}


def from_stored(raw: Raw, kind: Kind, shape: type[_T], name: str) -> _T:
    """A stored record in today's shape. One of a newer format is refused under this `name`."""
    stored_format = raw.get("format", migrations.UNSTAMPED_FORMAT)
    if stored_format > migrations.FORMAT:
        raise NewerError(name)
    return msgspec.convert(migrations.migrated(kind, raw, stored_format), shape)


def write_record(folder: Path, record: msgspec.Struct) -> None:
    write_json(folder / FILE, stamped(record))


def read_record(folder: Path, kind: Kind, shape: type[_T]) -> _T:
    named = f"{folder.parent.name}/{folder.name}"  # visitors may see it, so it doesn't say where the workspace is
    try:
        return from_stored(read_json(folder / FILE), kind, shape, named)
    except NewerError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, UserError) as error:
        raise UserError(f"The record in {named} is damaged, and can't be read. Restore it or delete it.") from error
