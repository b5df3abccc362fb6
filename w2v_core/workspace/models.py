"""The named models in a workspace."""

import hashlib
import platform
import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path

from w2v_core.caching import forget_all
from w2v_core.errors import GoneError, Remedy, UserError
from w2v_core.storage.files import remove_folder, staged_folder, subfolders, sweep
from w2v_core.storage.records import write_record
from w2v_core.version import VERSION
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import ModelRecord, Status

MAX_NAME_LENGTH = 80


def entries(workspace: Workspace) -> list[Entry]:
    """Every model and run, and any host's usable models, newest first."""
    found = [Entry(workspace, folder) for folder in subfolders(workspace.models)]
    if workspace.host:
        own = {entry.folder.name for entry in found}
        for entry in (Entry(workspace, folder) for folder in subfolders(workspace.host.models)):
            if entry.usable:
                entry.name = f"{entry.name} (the host's)" if entry.folder.name in own else entry.name
                found.append(entry)
    return sorted((entry for entry in found if entry.folder.exists()), key=lambda entry: entry.created, reverse=True)


def named(workspace: Workspace, name: str) -> Entry | None:
    return Entry(workspace, folder) if (folder := _folder(workspace, name)).exists() else None


def find(workspace: Workspace, name: str) -> Entry:
    if entry := named(workspace, name):
        return entry
    known = {entry.name: entry for entry in entries(workspace)}
    if name in known:  # a damaged record goes by its folder's name
        return known[name]
    listed = ", ".join(f'"{other}"' for other in list(known)[:10])
    raise GoneError(
        f'There is no model "{name}". ' + (f"Choose one of: {listed}." if known else "Train or import one.")
    )


def free_name(workspace: Workspace, wanted: str) -> str:
    stem = wanted[: MAX_NAME_LENGTH - 8]
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not _folder(workspace, name).exists())


def new_name(workspace: Workspace, name: str) -> str:
    """The name as it will be stored. Refuses one that is taken."""
    tidy = _tidy(name)
    if not 0 < len(tidy) <= MAX_NAME_LENGTH or any(unicodedata.category(c) in ("Cc", "Cs") for c in tidy):
        raise UserError(f"A model needs a name of 1 to {MAX_NAME_LENGTH} printable characters. Choose another name.")
    if earlier := named(workspace, name):
        raise _taken(name, Remedy.resume(tidy, "To finish that one") if earlier.resumable and earlier.own else None)
    return tidy


def now() -> str:
    return datetime.now(UTC).isoformat()


def versions_of(*libraries: str) -> dict[str, str]:
    return {"word2vec-lab": VERSION, "python": platform.python_version()} | {one: version(one) for one in libraries}


def create(
    workspace: Workspace, record: ModelRecord, fill: Callable[[Path], object], folder: Path | None = None
) -> Entry:
    """It appears whole, with the files that `fill` adds. A run that is no model of the user's has its own `folder`."""
    folder = folder or _folder(workspace, record.name)
    sweep(folder.parent)
    try:
        with staged_folder(folder) as scratch:
            fill(scratch)
            write_record(scratch, record)
    except FileExistsError as error:
        raise _taken(record.name) from error
    return Entry(workspace, folder)


def delete(entry: Entry) -> None:
    entry.workspace.check_owns(entry.folder, entry.name)
    if entry.status is Status.NEWER:
        raise UserError(entry.problem)
    if entry.active:
        raise UserError(f'"{entry.name}" is still {"training" if entry.is_run else "coming in"}. Stop it first.')
    if any(run.active for run in entry.repeats()):
        raise UserError(f'"{entry.name}" is training again, under other seeds. Stop that on Compare first.')
    forget_all()
    remove_folder(entry.folder)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).split())


def _folder(workspace: Workspace, name: str) -> Path:
    """A name is any text, so it never becomes a path. The readable part is only for people who browse."""
    tidy = _tidy(name)
    readable = re.sub(r"[^a-z0-9]+", "-", tidy.lower()).strip("-")[:30] or "model"
    digest = hashlib.sha256(tidy.encode(errors="replace")).hexdigest()[:12]
    return workspace.located(workspace.models / f"{readable}-{digest}")


def _taken(name: str, remedy: Remedy | None = None) -> UserError:
    return UserError(
        f'There is already a model named "{_tidy(name)}". Choose another name, or delete that one first.', remedy
    )
