"""What a person last chose on Data and Train, kept so that a reload on any page doesn't lose it."""

from contextlib import suppress

import msgspec

from w2v_core.storage.files import read_json, write_json
from w2v_core.workspace.home import Workspace

Choice = bool | int | float | str | list[str]

_FILE = "choices.json"


class Choices(msgspec.Struct):
    text: dict[str, Choice] = {}  # the file, and each file's column and part
    settings: dict[str, Choice] = {}  # the preset, and what was changed from it


def load_choices(workspace: Workspace) -> Choices:
    try:
        return msgspec.convert(read_json(workspace.root / _FILE), Choices)
    except (OSError, ValueError):
        return Choices()


def save_choices(workspace: Workspace, choices: Choices) -> None:
    with suppress(OSError):  # on a full disk the page must still open, to delete something
        write_json(workspace.root / _FILE, msgspec.to_builtins(choices))
