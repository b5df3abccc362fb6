"""Users' files in a workspace. A table is keyed by content, so reading a file twice stores it once."""

import hashlib
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from w2v_core.caching import forget
from w2v_core.corpus import sample
from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.folder import read_files, readable
from w2v_core.corpus.readers.in_memory import read_object
from w2v_core.corpus.table import SOURCE, Table, write_table
from w2v_core.errors import GoneError, Remedy, UserError, existing_file
from w2v_core.packed import File, files_in, most_unpacked, unpacked_size
from w2v_core.storage.files import flush, hidden_sibling, patiently, remove_file, remove_folder, subfolders
from w2v_core.workspace import models
from w2v_core.workspace.derived import key_of, made_once
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import ALLOWANCE, Workspace
from w2v_core.workspace.jobs import queue

_READING_VERSION = 2  # part of a table's key: raise it when the readers change, and files are read afresh


def add_file(
    workspace: Workspace, path: Path, chosen: Reading | None = None, *, name: str | None = None, keep: bool = False
) -> Table:
    """A file, a zip or a folder. `keep` is for one that is about to vanish, such as an upload.

    A visitor gets a copy of their own, even of a file that the host has too and may remove.
    """
    chosen, name = chosen or Reading(), name or Path(os.path.abspath(path)).name
    with files_in(path if os.path.isdir(path) else existing_file(path), name) as files:
        taken = readable(files)
        most = most_unpacked(sum(file.size for file in taken) if path.is_dir() else path.stat().st_size)
        workspace.check_room((3 + keep) * unpacked_size(taken, most))  # the table, its index and a corpus
        most = min(most, ALLOWANCE // 3) if workspace.host else most
        digest = _folder_digest(files, taken) if path.is_dir() else _digest(File.at(path))

        def write(folder: Path) -> None:
            contents = read_files(files, chosen, name)
            write_table(folder, name, contents, sha256=digest, most_characters=most, chosen=chosen)

        key = key_of(digest, _READING_VERSION, structs.astuple(chosen))
        if keep and path != workspace.tables / key / SOURCE:
            table = _stored_with_source(workspace, key, write, path)
        else:
            table = _stored(workspace, key, write)
    table.rename(name)
    return table


def _stored_with_source(workspace: Workspace, key: str, write: Callable[[Path], None], source: Path) -> Table:
    """The file is copied while it is read."""
    workspace.tables.mkdir(parents=True, exist_ok=True)
    copy = hidden_sibling(workspace.tables / SOURCE)
    try:
        with ThreadPoolExecutor(1) as beside:
            copying = beside.submit(lambda: flush(Path(shutil.copyfile(source, copy))))
            table = _stored(workspace, key, write)
        copying.result()
        patiently(lambda: os.replace(copy, table.source))
    finally:
        remove_file(copy)
    return table


def read_again(workspace: Workspace, table: Table, chosen: Reading) -> Table:
    """An upload, read another way. The earlier reading goes, unless a model learned from it."""
    workspace.check_owns(table.folder, table.name)
    if not table.source.exists() or _digest(File.at(table.source)) != table.record.sha256:
        raise UserError(f"The lab has no sound copy of {table.name} as it came.", Remedy.add_again(table.name))
    again = add_file(workspace, table.source, chosen, name=table.name, keep=True)
    stored = [*models.entries(workspace), *models.sweeps_in(workspace)]
    used = {entry.training.text.table for entry in stored if entry.trains}
    if table.key not in (again.key, *used) and not workspace.visitors.exists():
        delete(workspace, table)
    return again


def add_object(workspace: Workspace, data: object) -> Table:
    given = read_object(data)

    def write(folder: Path) -> None:
        write_table(folder, given.name, given.contents, sha256=given.sha256, in_memory=True, token_columns=given.tokens)

    return _stored(workspace, key_of(given.sha256), write)


def sample_table(workspace: Workspace) -> Table:
    return _stored(workspace.shared, sample.KEY, sample.write_sample)


def listed(workspace: Workspace, on_problem: Callable[[str], object] = lambda problem: None) -> list[Table]:
    """The user's own tables and any host's, newest first. One that can't be read is reported and left out."""
    folders = {folder.name: folder for one in (workspace.shared, workspace) for folder in subfolders(one.tables)}
    folders.pop(sample.KEY, None)
    found = []
    for folder in folders.values():
        try:
            found.append(Table(folder))
        except UserError as error:
            on_problem(f"{error.message} {error.remedy.page}")
    return sorted(found, key=lambda table: table.added, reverse=True)


def find(workspace: Workspace, key: str, name: str) -> Table:
    if key == sample.KEY:
        return sample_table(workspace)
    if not (folder := workspace.located(workspace.tables / key)).exists():
        raise GoneError(f"{name} has been removed.")
    return Table(folder)


def same_file(workspace: Workspace, sha256: str, chosen: Reading) -> Table | None:
    """Under whatever key: newer readers and packs each have their own."""
    return next((one for one in listed(workspace) if (one.record.sha256, one.record.chosen) == (sha256, chosen)), None)


def delete(workspace: Workspace, table: Table) -> None:
    """Delete a table and its corpora. Models trained on them stay usable."""
    workspace.check_owns(table.folder, table.name)
    for entry in queue.waiting(workspace):
        owner = workspace.owner_of(entry.folder)
        if owner.located(owner.tables / entry.training.text.table) == table.folder:
            whose = f'"{entry.name}"' if entry.own else "A visitor's run"
            raise UserError(f"{whose} is training on {table.name}. Stop that run on Models, or wait for it.")
    folders = [*workspace.lessons.glob(f"{table.key}-*"), *workspace.corpora.glob(f"{table.key}-*"), table.folder]
    forget(*folders)
    for folder in folders:
        remove_folder(folder)


def unfinished_on(workspace: Workspace, table: Table) -> list[Entry]:
    """The runs and sweeps that ended early, and need this table to resume. For the host, also the visitors'."""
    owners = [workspace, *workspace.visitor_workspaces()]
    entries = [entry for owner in owners for entry in (*models.entries(owner), *models.sweeps_in(owner)) if entry.own]
    unfinished = [entry for entry in entries if entry.trains and entry.resumable]
    return [entry for entry in unfinished if _is_behind(table, entry)]


def _is_behind(table: Table, entry: Entry) -> bool:
    with suppress(UserError):
        return behind(entry).folder == table.folder
    return False


def behind(entry: Entry) -> Table:
    """The table that a run or a sweep learns from. If that was removed, the same file under another key will do."""
    text = entry.training.text
    with suppress(GoneError):
        return find(entry.workspace, text.table, text.name)
    if table := same_file(entry.workspace, text.sha256, text.chosen):
        return table
    raise UserError(f'The text of "{entry.name}" was removed, or left out of its pack.', Remedy.add_again(text.name))


def _digest(file: File) -> str:
    digest = hashlib.sha256()
    with file.open_raw() as stream:
        while block := stream.read(min(file.size + 1, 1 << 20)):
            digest.update(block)
    return digest.hexdigest()


def _folder_digest(files: list[File], taken: list[File]) -> str:
    """Of all the names, and of the contents that are read."""
    return hashlib.sha256(repr([[file.name for file in files], list(map(_digest, taken))]).encode()).hexdigest()


def _stored(workspace: Workspace, key: str, write: Callable[[Path], None]) -> Table:
    return made_once(workspace, workspace.tables / key, write, Table)
