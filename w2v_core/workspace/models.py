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

from msgspec.structs import replace

from w2v_core.caching import forget
from w2v_core.errors import GoneError, Remedy, UserError
from w2v_core.storage.files import patiently, remove_folder, staged_folder, subfolders, sweep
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
    return _newest_first(found)


def sweeps_in(workspace: Workspace) -> list[Entry]:
    """Newest first. A visitor sees only their own."""
    return _newest_first([Entry(workspace, folder) for folder in subfolders(workspace.sweeps)])


def named(workspace: Workspace, name: str) -> Entry | None:
    """A model or a sweep: they share their names."""
    folders = _folder(workspace, name), folder_in(workspace.sweeps, name)
    return next((Entry(workspace, folder) for folder in folders if folder.exists()), None)


def find(workspace: Workspace, name: str) -> Entry:
    if entry := named(workspace, name):
        return entry
    known = {entry.name: entry for entry in [*entries(workspace), *sweeps_in(workspace)]}
    if name in known:  # a damaged record goes by its folder's name
        return known[name]
    listed = ", ".join(f'"{other}"' for other in list(known)[:10])
    raise GoneError(
        f'There is no model "{name}". ' + (f"Choose one of: {listed}." if known else "Train or import one.")
    )


def free_name(workspace: Workspace, wanted: str) -> str:
    stem = wanted[: MAX_NAME_LENGTH - 8]
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not named(workspace, name))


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
    _release(entry)
    remove_folder(entry.folder)


def rename(entry: Entry, name: str) -> Entry:
    """The folder moves first, which claims the name. Cut short there, the model is still found by its old one."""
    if entry.record is None:
        raise UserError(entry.problem)
    _release(entry)
    if _tidy(name) == entry.name:
        return entry
    if (folder := folder_in(entry.folder.parent, name)) != entry.folder:
        new_name(entry.workspace, name)
        try:
            patiently(lambda: entry.folder.rename(folder))
        except OSError:
            if folder.exists():
                raise _taken(name) from None
            raise
    write_record(folder, replace(entry.record, name=_tidy(name)))
    return Entry(entry.workspace, folder)


def folder_in(parent: Path, name: str) -> Path:
    """A name is any text, so it never becomes a path. The readable part is only for people who browse."""
    tidy = _tidy(name)
    readable = re.sub(r"[^a-z0-9]+", "-", tidy.lower()).strip("-")[:30] or "model"
    return parent / f"{readable}-{hashlib.sha256(tidy.encode(errors='replace')).hexdigest()[:12]}"


def _release(entry: Entry) -> None:
    """Before its folder goes or moves."""
    entry.workspace.check_owns(entry.folder, entry.name)
    if entry.status is Status.NEWER:
        raise UserError(entry.problem)
    if entry.active:
        raise UserError(f'"{entry.name}" is still {"training" if entry.trains else "coming in"}. Stop it first.')
    if any(run.active for run in entry.repeats()):
        raise UserError(f'"{entry.name}" is training again, under other seeds. Stop that on Compare first.')
    forget(entry.folder)


def _newest_first(found: list[Entry]) -> list[Entry]:
    return sorted((entry for entry in found if entry.folder.exists()), key=lambda entry: entry.created, reverse=True)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).split())


def _folder(workspace: Workspace, name: str) -> Path:
    return workspace.located(folder_in(workspace.models, name))


def _taken(name: str, remedy: Remedy | None = None) -> UserError:
    return UserError(
        f'There is already a model or a sweep named "{_tidy(name)}". Choose another name, or delete that one first.',
        remedy,
    )
