"""The `record.json` that says what a folder holds."""

from pathlib import Path
from typing import TypeVar

import msgspec

from w2v_core.errors import UserError
from w2v_core.storage.files import read_json, write_json
from w2v_core.storage.migrations import FORMAT, Kind, migrated_record

FILE = "record.json"

_T = TypeVar("_T")


class NewerError(UserError):
    pass


def write_record(folder: Path, record: msgspec.Struct) -> None:
    write_json(folder / FILE, {"format": FORMAT, **msgspec.to_builtins(record)})


def read_record(folder: Path, kind: Kind, shape: type[_T]) -> _T:
    named = f"{folder.parent.name}/{folder.name}"  # visitors may see it, so it doesn't say where the workspace is
    try:
        if (raw := read_json(folder / FILE))["format"] <= FORMAT:
            return msgspec.convert(migrated_record(kind, raw), shape)
    except (OSError, ValueError, KeyError, TypeError, UserError) as error:
        raise UserError(f"The record in {named} is damaged, and can't be read. Restore it or delete it.") from error
    raise NewerError(f"{named} was written by a newer Word2Vec Lab. Upgrade to open it.")
