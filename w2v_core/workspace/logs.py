"""The files that one process appends JSON lines to while others read them."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

_T = TypeVar("_T")


def append(path: Path, *values: object) -> None:
    with path.open("a", encoding="ascii") as file:
        file.write("".join(json.dumps(value) + "\n" for value in values))


def read(path: Path, shape: type[_T], about: int | None = None) -> list[_T]:
    """All the values, or `about` so many, evenly spread. The latest is always among them."""
    lines = _whole_lines(path)
    return _parsed(lines[:-1][:: len(lines) // about + 1] + lines[-1:] if about else lines, shape)


def latest(path: Path, shape: type[_T]) -> _T | None:
    return next(iter(_parsed(_whole_lines(path)[-1:], shape)), None)


def drop_half_line(path: Path) -> None:
    """What a full disk may have left, and the next line would be joined to."""
    if path.exists():
        os.truncate(path, path.read_bytes().rfind(b"\n") + 1)


def _whole_lines(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().split(b"\n")[:-1]  # the last may be half written
    except FileNotFoundError:
        return []


def _parsed(lines: list[bytes], shape: type[_T]) -> list[_T]:
    values = []
    for line in lines:
        with suppress(ValueError):
            values.append(msgspec.json.decode(line, type=shape))
    return values
