"""Tables and corpora in a workspace. Both are keyed by content, so reading a file twice stores it once."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from w2v_core.corpus import kaggle, sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.encoding import write_corpus
from w2v_core.corpus.reader import DelimitedFile
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table, write_table
from w2v_core.errors import UserError, existing_file
from w2v_core.storage import remove_folder, staged_folder, subfolders
from w2v_core.workspace import models
from w2v_core.workspace.home import Workspace

# Part of each key. Raise one when its rules change, and files are read or cleaned afresh.
_READING_VERSION = 1
_CLEANING_VERSION = 2


def add_file(workspace: Workspace, path: Path) -> Table:
    with existing_file(path).open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()

    def write(folder: Path) -> None:
        file = DelimitedFile(path)
        write_table(folder, path.name, file.layout.columns, file.rows(), file.layout.notes, sha256=digest)

    return Table(_made_once(workspace.tables / _key(digest, _READING_VERSION), write))


def add_kaggle_plots(workspace: Workspace) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        return add_file(workspace, kaggle.download_plots(Path(folder)))


def sample_table(workspace: Workspace) -> Table:
    return Table(_made_once(workspace.tables / sample.KEY, sample.write_sample))


def tables(workspace: Workspace) -> list[Table]:
    """The user's own tables, newest first."""
    found = []
    for folder in subfolders(workspace.tables):
        if folder.name != sample.KEY:
            with suppress(UserError):
                found.append(Table(folder))
    return sorted(found, key=lambda table: table.created, reverse=True)


def corpus_of(workspace: Workspace, table: Table, column: str | None, values: Mapping[str, Any]) -> Corpus:
    """The table's column, cleaned as the settings among `values` ask."""
    cleaning = Cleaning.among(values)
    column = table.column(column)
    folder = workspace.corpora / f"{table.key}-{_key(column, asdict(cleaning), _CLEANING_VERSION)}"
    return Corpus(_made_once(folder, lambda scratch: write_corpus(scratch, table, column, cleaning)))


def delete_table(workspace: Workspace, table: Table) -> None:
    """Delete a table and its corpora. Models trained on them stay usable."""
    for entry in models.active_runs(workspace):
        if entry.record["corpus"]["table"] == table.key:
            raise UserError(f'"{entry.name}" is training on {table.name}. Stop that run first.')
    for folder in [*workspace.corpora.glob(f"{table.key}-*"), workspace.tables / table.key]:
        remove_folder(folder)


def _key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _made_once(folder: Path, write: Callable[[Path], None]) -> Path:
    if not folder.exists():
        with suppress(FileExistsError), staged_folder(folder) as scratch:
            write(scratch)
    return folder
