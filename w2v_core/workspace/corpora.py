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
from w2v_core.corpus.reading import read_file
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table, write_table
from w2v_core.corpus.text_file import SUFFIXES
from w2v_core.errors import UserError, existing_file
from w2v_core.packed import most_unpacked, unpacked_size
from w2v_core.storage import intact, note_sizes, read_record, remove_folder, staged_folder, subfolders, sweep
from w2v_core.workspace import models, queue
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import ALLOWANCE, Workspace

# Part of each key. Raise one when its rules change, and files are read or cleaned afresh.
_READING_VERSION = 1
_CLEANING_VERSION = 2
_SPARE_PARTS = 3


def add_file(workspace: Workspace, path: Path) -> Table:
    workspace.check_room(3 * unpacked_size(existing_file(path), SUFFIXES))  # the table, its index and a corpus
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    most = min(most_unpacked(path), ALLOWANCE // 3) if workspace.host else most_unpacked(path)

    def write(folder: Path) -> None:
        write_table(folder, path.name, read_file(path), sha256=digest, most_characters=most)

    return Table(_made_once(workspace, workspace.tables / _key(digest, _READING_VERSION), write))


def add_kaggle_plots(workspace: Workspace) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        return add_file(workspace, kaggle.download_plots(Path(folder)))


def sample_table(workspace: Workspace) -> Table:
    return Table(_made_once(workspace.shared, workspace.shared.tables / sample.KEY, sample.write_sample))


def sample_corpus(workspace: Workspace) -> Corpus:
    return corpus_of(workspace, sample_table(workspace), None, {})


def tables(workspace: Workspace, on_problem: Callable[[str], object] = lambda problem: None) -> list[Table]:
    """The user's own tables and any host's, newest first. One that can't be read is reported and left out."""
    found = []
    for folder in {*subfolders(workspace.tables), *subfolders(workspace.shared.tables)}:
        try:
            found.append(Table(folder))
        except UserError as error:
            on_problem(str(error))
    return sorted((table for table in found if table.key != sample.KEY), key=lambda table: table.created, reverse=True)


def corpus_of(workspace: Workspace, table: Table, column: str | None, values: Mapping[str, Any]) -> Corpus:
    """The table's column, cleaned as the settings among `values` ask."""
    cleaning = Cleaning.among(values)
    column = table.column(column)
    if table.key == sample.KEY and column == table.text_column:
        workspace = workspace.shared
    folder = workspace.corpora / f"{table.key}-{_key(column, asdict(cleaning), _CLEANING_VERSION)}"
    return Corpus(_made_once(workspace, folder, lambda scratch: write_corpus(scratch, table, column, cleaning)))


def part_of(workspace: Workspace, table: Table, whole: Corpus, part: Part | None) -> Corpus:
    if part is None:
        return whole
    about = {"part": asdict(replace(part, column=table.column(part.column)))}
    folder = workspace.corpora / f"{whole.key}-{_key(about)}"
    if not workspace.located(folder).exists():
        _forget_unused_parts(workspace)
    return Corpus(
        _made_once(workspace, folder, lambda scratch: write_part(scratch, whole, part.documents(table, whole), about))
    )


def some_documents(workspace: Workspace, whole: Corpus, documents: Documents) -> Corpus:
    folder = workspace.corpora / f"{whole.key}-{_key(documents.tolist())}"
    return Corpus(_made_once(workspace, folder, lambda scratch: write_part(scratch, whole, documents, {})))


def corpus_behind(workspace: Workspace, entry: Entry) -> Corpus:
    """The corpus that a model learned from. If its file was removed and added again, it is cut afresh."""
    if entry.kind != "trained":
        raise UserError(f'"{entry.name}" was trained elsewhere, and its text is not here. Choose a model of your own.')
    text = entry.record["corpus"]
    if (folder := workspace.located(workspace.tables / text["table"])).exists():
        if intact(stored := workspace.located(workspace.corpora / text["key"])):
            return Corpus(stored)
        table = Table(folder)
        whole = corpus_of(workspace, table, text["column"], entry.record["settings"])
        if (corpus := part_of(workspace, table, whole, text["part"] and Part(**text["part"]))).key == text["key"]:
            return corpus
    raise UserError(f'The text of "{entry.name}" was removed. Add {text["name"]} on Data again.')


def table_of(workspace: Workspace, corpus: Corpus) -> Table:
    return Table(workspace.located(workspace.tables / corpus.table_key))


def delete_table(workspace: Workspace, table: Table) -> None:
    """Delete a table and its corpora. Models trained on them stay usable."""
    workspace.check_owns(table.folder, table.name)
    if whose := queue.who_needs(workspace, lambda run: run.record["corpus"]["table"] == table.key):
        raise UserError(f"{whose} is training on {table.name}. Stop that run on Models, or wait for it.")
    for folder in [
        *workspace.lessons.glob(f"{table.key}-*"),
        *workspace.corpora.glob(f"{table.key}-*"),
        workspace.tables / table.key,
    ]:
        remove_folder(folder)


def _forget_unused_parts(workspace: Workspace) -> None:
    """Every range that is tried makes a corpus. Keep those of models, and the latest few."""
    used = {entry.record["corpus"]["key"] for entry in models.entries(workspace) if entry.is_run}
    with suppress(UserError, OSError):  # another page may be doing the same
        parts = [one for one in subfolders(workspace.corpora) if one.name not in used and "part" in read_record(one)]
        for folder in sorted(parts, key=lambda one: one.stat().st_mtime)[:-_SPARE_PARTS]:
            remove_folder(folder)


def _key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _made_once(workspace: Workspace, folder: Path, write: Callable[[Path], None]) -> Path:
    if (stored := workspace.located(folder)).exists() and not intact(stored) and workspace.owns(stored):
        remove_folder(stored)
    if not (folder := workspace.located(folder)).exists():
        sweep(folder.parent)
        workspace.check_room()
        with suppress(FileExistsError), staged_folder(folder) as scratch:
            write(scratch)
            note_sizes(scratch)
            workspace.check_room()
    return folder
