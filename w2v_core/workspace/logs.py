"""The files that one process appends JSON lines to while others read them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any


def append(path: Path, value: object) -> None:
    with path.open("a", encoding="ascii") as file:
        file.write(json.dumps(value) + "\n")


def read(path: Path, about: int | None = None) -> list[Any]:
    """All the values, or `about` so many, evenly spread. The latest is always among them."""
    lines = _whole_lines(path)
    return _parsed(lines[:-1][:: len(lines) // about + 1] + lines[-1:] if about else lines)


def latest(path: Path, default: Any) -> Any:
    return next(iter(_parsed(_whole_lines(path)[-1:])), default)


def _whole_lines(path: Path) -> list[bytes]:
    return path.read_bytes().split(b"\n")[:-1] if path.exists() else []  # the last may be half written


def _parsed(lines: list[bytes]) -> list[Any]:
    values = []
    for line in lines:
        with suppress(ValueError):  # a full disk can leave half a line, which the next one is then joined to
            values.append(json.loads(line))
    return values
