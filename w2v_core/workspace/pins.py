"""The pins of a workspace's report. Each has a folder of its own."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from w2v_core.errors import GoneError, UserError
from w2v_core.formatting import size_text
from w2v_core.reports.pin import Pin
from w2v_core.storage.files import remove_folder, staged_folder, subfolders
from w2v_core.storage.records import read_record, write_record
from w2v_core.workspace.home import Workspace

MOST_PINS = 100
MAX_PIN_BYTES = 10_000_000


class Stored(msgspec.Struct, frozen=True):
    pin: Pin
    place: float  # in the report


def listed(workspace: Workspace, on_problem: Callable[[str], object] = lambda problem: None) -> dict[str, Stored]:
    """By key, in the report's order. One that can't be read is reported and left out."""
    found = {}
    for folder in subfolders(workspace.pins):
        try:
            found[folder.name] = read_record(folder, "pin in a report", Stored)
        except UserError as error:
            on_problem(error.message)
    return dict(sorted(found.items(), key=lambda item: (item[1].place, item[0])))


def check_size(pin: Pin) -> None:
    """Its note has a limit of its own, so a longer note never makes a pin too large for a pack."""
    if (size := _size_of(pin)) > MAX_PIN_BYTES:
        raise UserError(f"A pin may hold {size_text(MAX_PIN_BYTES)}, and this has {size_text(size)}.")


def check_room(workspace: Workspace, pins: list[Pin]) -> None:
    new_pins = [pin for pin in pins if not _folder(workspace, key_of(pin)).exists()]
    for pin in new_pins:
        check_size(pin)
    if new_pins and len(subfolders(workspace.pins)) + len(new_pins) > MOST_PINS:
        raise UserError(f"A report holds up to {MOST_PINS} pins. Download it, and remove some on Report.")
    workspace.check_room(sum(map(_size_of, new_pins)))


def add(workspace: Workspace, pins: list[Pin]) -> None:
    """At the end. One that is there already, from the same pack, stays as it is."""
    check_room(workspace, pins)
    last_place = max((one.place for one in listed(workspace).values()), default=0)
    for step, pin in enumerate(pins, start=1):
        with suppress(FileExistsError), staged_folder(_folder(workspace, key_of(pin))) as scratch:
            write_record(scratch, Stored(pin, last_place + step))


def read(workspace: Workspace, key: str) -> Stored:
    if not (folder := _folder(workspace, key)).exists():
        raise GoneError("That pin has been removed.")
    return read_record(folder, "pin in a report", Stored)


def rewrite(workspace: Workspace, key: str, stored: Stored) -> None:
    write_record(_folder(workspace, key), stored)


def remove(workspace: Workspace, key: str) -> None:
    if (folder := _folder(workspace, key)).exists():
        remove_folder(folder)


def key_of(pin: Pin) -> str:
    return hashlib.sha256(msgspec.json.encode([pin.created, pin.title])).hexdigest()[:16]


def _size_of(pin: Pin) -> int:
    return len(msgspec.json.encode(replace(pin, note="")))


def _folder(workspace: Workspace, key: str) -> Path:
    if not re.fullmatch("[0-9a-f]{16}", key):
        raise GoneError("There is no such pin.")
    return workspace.pins / key
