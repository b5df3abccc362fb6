"""Where a run's starting vectors come from. A name can be reused, so a run keeps the vectors and their fingerprint."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.storage.records import write_record
from w2v_core.vectors.warm_start import starting_vectors
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Role, WarmStart

Start = tuple[NDArray[np.intp], NDArray[np.float32]]  # some rows of the input table, and their vectors

_FILE = "start.npz"
_PINNED = re.compile(r"(.*)@([0-9a-f]{16}|unknown)", re.DOTALL)


def source_named(workspace: Workspace, wanted: str) -> Entry:
    """A model's name; or `NAME@FINGERPRINT` for just those vectors, whatever they are called now."""
    if not (pinned := _PINNED.fullmatch(wanted)) or models.named(workspace, wanted):
        return models.find(workspace, wanted)
    name, fingerprint = pinned.groups()
    if fingerprint == "unknown":
        raise UserError(
            f'This run started from a model "{name}" that has since changed or gone, and kept no copy of its vectors. '
            "It can't be repeated. Train it anew, from a model that is here."
        )
    for entry in sorted(models.entries(workspace), key=lambda entry: entry.name != name):
        with suppress(UserError):  # a damaged one
            if entry.fingerprint() == fingerprint:
                return entry
    raise UserError(
        f'The warm start needs the vectors that "{name}" had, and no model here has them. Import or train them again.'
    )


def pin(workspace: Workspace, wanted: str) -> str:
    """A name that goes on standing for these vectors."""
    (source := source_named(workspace, wanted)).load()
    return f"{source.name}@{source.fingerprint()}"


def pinned_name(entry: Entry) -> str:
    """What `source_named` takes for the vectors that this run started from."""
    start = entry.run.warm_start
    assert start is not None
    fingerprint = start.fingerprint
    if fingerprint is None:  # the model of that name is the same one if it is older, and was never resumed
        source = models.named(entry.workspace.owner_of(entry.folder), start.name)
        if source and source.record and source.created < entry.created and not source.record.attempt:
            with suppress(UserError):
                fingerprint = source.fingerprint()
    return f"{start.name}@{fingerprint or 'unknown'}"


def outlive(source: Entry) -> None:
    """Before `source` goes or is renamed: runs that knew only its name get its fingerprint, and their start."""
    for entry in models.entries(source.workspace):
        if not (entry.is_run and entry.own and not entry.active) or entry.run.warm_start != WarmStart(
            source.name, None
        ):
            continue
        if (fingerprint := pinned_name(entry).rpartition("@")[2]) != "unknown":
            with suppress(UserError):
                save(entry.folder, start_of(entry, entry.load().words))
            write_record(entry.folder, replace(entry.run, warm_start=WarmStart(source.name, fingerprint)))


def save(folder: Path, start: Start | None) -> None:
    if start is not None:
        np.savez(folder / _FILE, rows=start[0], vectors=start[1])


def start_of(entry: Entry, words: list[str]) -> Start | None:
    """From the run's own copy. Another seed uses its model's."""
    if entry.run.warm_start is None:
        return None
    another_seed = entry.run.role is Role.REPEAT and entry.folder.parent.name == "seeds"
    with (
        suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
        np.load((entry.folder.parents[1] if another_seed else entry.folder) / _FILE) as stored,
    ):
        return stored["rows"], stored["vectors"]
    source = source_named(entry.workspace, pinned_name(entry))
    return starting_vectors(source.load(), words, entry.run.settings.dim)
