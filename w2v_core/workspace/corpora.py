"""Tables and corpora in a workspace. Both are keyed by content, so reading a file twice stores it once."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from w2v_core.corpus import kaggle, sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.encoding import write_corpus
from w2v_core.corpus.parts import Documents, Part, write_part
from w2v_core.corpus.reader import DelimitedFile
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table, write_table
from w2v_core.errors import UserError, existing_file
from w2v_core.storage import remove_folder, staged_folder, subfolders
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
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


def part_of(workspace: Workspace, table: Table, whole: Corpus, part: Part | None) -> Corpus:
    if part is None:
        return whole
    about = {"part": asdict(replace(part, column=table.column(part.column)))}
    folder = workspace.corpora / f"{whole.key}-{_key(about)}"
    return Corpus(_made_once(folder, lambda scratch: write_part(scratch, whole, part.documents(table, whole), about)))


def some_documents(workspace: Workspace, whole: Corpus, documents: Documents) -> Corpus:
    folder = workspace.corpora / f"{whole.key}-{_key(documents.tolist())}"
    return Corpus(_made_once(folder, lambda scratch: write_part(scratch, whole, documents, {})))


def corpus_behind(workspace: Workspace, entry: Entry) -> Corpus:
    """The corpus that a model learned from. If its file was removed and added again, it is cut afresh."""
    if entry.kind != "trained":
        raise UserError(f'"{entry.name}" was trained elsewhere, and its text is not here. Choose a model of your own.')
    text = entry.record["corpus"]
    if (workspace.corpora / text["key"]).exists():
        return Corpus(workspace.corpora / text["key"])
    if (workspace.tables / text["table"]).exists():
        table = Table(workspace.tables / text["table"])
        whole = corpus_of(workspace, table, text["column"], entry.record["settings"])
        if (corpus := part_of(workspace, table, whole, text["part"] and Part(**text["part"]))).key == text["key"]:
            return corpus
    raise UserError(f'The text of "{entry.name}" was removed. Add {text["name"]} on Data again.')


def delete_table(workspace: Workspace, table: Table) -> None:
    """Delete a table and its corpora. Models trained on them stay usable."""
    for entry in models.active_runs(workspace):
        if entry.record["corpus"]["table"] == table.key:
            raise UserError(f'"{entry.name}" is training on {table.name}. Stop that run first.')
    for folder in [
        *workspace.lessons.glob(f"{table.key}-*"),
        *workspace.corpora.glob(f"{table.key}-*"),
        workspace.tables / table.key,
    ]:
        remove_folder(folder)


def _key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _made_once(folder: Path, write: Callable[[Path], None]) -> Path:
    if not folder.exists():
        with suppress(FileExistsError), staged_folder(folder) as scratch:
            write(scratch)
    return folder
