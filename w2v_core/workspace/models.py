"""The named models in a workspace."""

import hashlib
import platform
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from w2v_core.errors import UserError
from w2v_core.storage import remove_folder, staged_folder, subfolders, sweep, write_record
from w2v_core.version import VERSION
from w2v_core.workspace import queue
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace

MAX_NAME_LENGTH = 80


def entries(workspace: Workspace) -> list[Entry]:
    """Every model and run, and any host's finished models, newest first."""
    found = [Entry(folder) for folder in subfolders(workspace.models)]
    if workspace.host:
        own = {entry.folder.name for entry in found}
        for entry in entries(workspace.host):
            if entry.usable:
                entry.name += " (the host's)" * (entry.folder.name in own)
                found.append(entry)
    return sorted(found, key=lambda entry: entry.record["created"], reverse=True)


def find(workspace: Workspace, name: str) -> Entry:
    if (folder := _folder(workspace, name)).exists():
        return Entry(folder)
    known = {entry.name: entry for entry in entries(workspace)}
    if name in known:  # a damaged record goes by its folder's name
        return known[name]
    listed = ", ".join(f'"{other}"' for other in list(known)[:10])
    raise UserError(
        f'There is no model "{name}". ' + (f"Choose one of: {listed}." if known else "Train or import one.")
    )


def free_name(workspace: Workspace, wanted: str) -> str:
    stem = wanted[: MAX_NAME_LENGTH - 8]
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not _folder(workspace, name).exists())


def check_new_name(workspace: Workspace, name: str) -> None:
    tidy = _tidy(name)
    if not 0 < len(tidy) <= MAX_NAME_LENGTH or any(unicodedata.category(c) in ("Cc", "Cs") for c in tidy):
        raise UserError(f"A model needs a name of 1 to {MAX_NAME_LENGTH} printable characters. Choose another name.")
    if _folder(workspace, name).exists():
        raise _taken(name)


@contextmanager
def creating(workspace: Workspace, name: str, kind: str, libraries: list[str], **record: Any) -> Iterator[Entry]:
    """Yield a new entry that is hidden until the block succeeds."""
    check_new_name(workspace, name)
    sweep(workspace.models)
    versions = {"word2vec-lab": VERSION, "python": platform.python_version()} | {one: version(one) for one in libraries}
    created = datetime.now(UTC).isoformat()
    try:
        with staged_folder(_folder(workspace, name)) as scratch:
            write_record(
                scratch, {"name": _tidy(name), "kind": kind, "created": created, "versions": versions, **record}
            )
            yield Entry(scratch)
    except FileExistsError as error:
        raise _taken(name) from error


def delete(workspace: Workspace, name: str) -> None:
    entry = find(workspace, name)
    check_free(workspace, entry)
    remove_folder(entry.folder)


def check_free(workspace: Workspace, entry: Entry) -> None:
    """Refuses unless the model is the user's own, and no process is at work on it or waiting to read it."""
    workspace.check_owns(entry.folder, entry.name)
    if entry.status is Status.NEWER:
        raise UserError(entry.problem)
    if entry.active:
        raise UserError(f'"{entry.name}" is still {"training" if entry.is_run else "coming in"}. Stop it first.')
    if any(run.active for run in [*entry.repeats(), *entry.shuffled()]):
        raise UserError(f'"{entry.name}" is training again, to measure noise. Stop that on Compare first.')
    if whose := queue.who_needs(workspace, lambda run: _tidy(run.settings.warm_start) == entry.name):
        raise UserError(f'{whose} takes its warm start from "{entry.name}". Wait for that run, or stop it.')


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _folder(workspace: Workspace, name: str) -> Path:
    """A name is any text, so it never becomes a path. The readable part is only for people who browse."""
    tidy = _tidy(name)
    readable = re.sub(r"[^a-z0-9]+", "-", tidy.lower()).strip("-")[:30] or "model"
    digest = hashlib.sha256(tidy.encode(errors="replace")).hexdigest()[:12]
    return workspace.located(workspace.models / f"{readable}-{digest}")


def _taken(name: str) -> UserError:
    return UserError(f'There is already a model named "{_tidy(name)}". Choose another name, or delete that one first.')
