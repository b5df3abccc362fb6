"""Users' files in a workspace. A table is keyed by content, so reading a file twice stores it once."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from w2v_core.caching import forget_all
from w2v_core.corpus import kaggle, sample
from w2v_core.corpus.readers.in_memory import read_object
from w2v_core.corpus.readers.reading import read_file
from w2v_core.corpus.readers.text_file import SUFFIXES
from w2v_core.corpus.table import Table, write_table
from w2v_core.errors import GoneError, UserError, existing_file
from w2v_core.packed import most_unpacked, unpacked_size
from w2v_core.storage.files import remove_folder, subfolders
from w2v_core.workspace.derived import key_of, made_once
from w2v_core.workspace.home import ALLOWANCE, Workspace
from w2v_core.workspace.jobs import queue

_READING_VERSION = 1  # part of a table's key: raise it when the readers change, and files are read afresh


def add_file(workspace: Workspace, path: Path) -> Table:
    """A visitor gets a copy of their own, even of a file that the host has too and may remove."""
    workspace.check_room(3 * unpacked_size(existing_file(path), SUFFIXES))  # the table, its index and a corpus
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    most = min(most_unpacked(path), ALLOWANCE // 3) if workspace.host else most_unpacked(path)

    def write(folder: Path) -> None:
        write_table(folder, path.name, read_file(path), sha256=digest, most_characters=most)

    table = _stored(workspace, key_of(digest, _READING_VERSION), write)
    table.rename(path.name)
    return table


def add_object(workspace: Workspace, data: object) -> Table:
    given = read_object(data)

    def write(folder: Path) -> None:
        write_table(folder, given.name, given.contents, sha256=given.sha256, in_memory=True, token_columns=given.tokens)

    return _stored(workspace, key_of(given.sha256), write)


def add_kaggle_plots(workspace: Workspace) -> Table:
    if workspace.host:
        raise UserError("Only the host can download the plots. They are then there for everyone.")
    with tempfile.TemporaryDirectory() as folder:
        return add_file(workspace, kaggle.download_plots(Path(folder)))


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


def delete(workspace: Workspace, table: Table) -> None:
    """Delete a table and its corpora. Models trained on them stay usable."""
    workspace.check_owns(table.folder, table.name)
    for entry in queue.waiting(workspace):
        owner = workspace.owner_of(entry.folder)
        if owner.located(owner.tables / entry.run.text.table) == table.folder:
            whose = f'"{entry.name}"' if entry.own else "A visitor's run"
            raise UserError(f"{whose} is training on {table.name}. Stop that run on Models, or wait for it.")
    forget_all()
    for folder in [*workspace.lessons.glob(f"{table.key}-*"), *workspace.corpora.glob(f"{table.key}-*"), table.folder]:
        remove_folder(folder)


def _stored(workspace: Workspace, key: str, write: Callable[[Path], None]) -> Table:
    return made_once(workspace, workspace.tables / key, write, Table)
