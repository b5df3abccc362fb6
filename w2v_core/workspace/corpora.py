"""Corpora in a workspace: a table's column under one cleaning, or a part of that."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from w2v_core.caching import remembered
from w2v_core.corpus import sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.encoding import write_corpus
from w2v_core.corpus.excerpts import LearnedTokens, write_learned_corpus
from w2v_core.corpus.parts import Documents, documents_in, write_part
from w2v_core.corpus.records import Part
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.corpus.words.rules import NUMBERS
from w2v_core.errors import UserError
from w2v_core.storage.files import remove_folder, subfolders
from w2v_core.storage.integrity import Seal
from w2v_core.workspace import models, tables
from w2v_core.workspace.derived import if_sound, key_of, made_once
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Origin

_SPARE_PARTS = 3


def corpus_of(
    workspace: Workspace, table: Table, column: str | None, cleaning: Cleaning, rules_number: int | None = None
) -> Corpus:
    """Under the usual rules, unless a stored model needs its own."""
    name, number = table.column(column), rules_number or NUMBERS[cleaning.tokens]
    if table.key == sample.KEY and name == table.text_column:
        workspace = workspace.shared
    key = f"{table.key}-{key_of(name, asdict(cleaning), number)}"
    return _stored(workspace, table, key, lambda folder: write_corpus(folder, table, name, cleaning, number))


def part_of(workspace: Workspace, table: Table, whole: Corpus, part: Part | None) -> Corpus:
    if part is None:
        return whole
    first, *others = (replace(one, column=table.column(one.column), also=()) for one in part.conditions)
    named = replace(first, also=tuple(others))

    def write(folder: Path) -> None:
        _forget_unused_parts(workspace)
        write_part(folder, whole, documents_in(named, table, whole), named)

    return _stored(workspace, table, f"{whole.key}-{key_of({'part': asdict(named)})}", write)


def some_documents(workspace: Workspace, table: Table, whole: Corpus, documents: Documents) -> Corpus:
    key = f"{whole.key}-{key_of(documents.tolist())}"
    return _stored(workspace, table, key, lambda folder: write_part(folder, whole, documents, None))


def origin_of(table: Table, corpus: Corpus) -> Origin:
    return Origin(
        name=table.name,
        sha256=table.record.sha256,
        in_memory=table.record.in_memory,
        chosen=table.record.chosen,
        used=table.record.used,
        table=table.key,
        column=corpus.column,
        rules=corpus.record.rules,
        part=corpus.record.part,
        corpus=corpus.key,
        checksum=corpus.checksum if corpus.is_sound() else None,
        documents=corpus.documents,
        tokens=corpus.tokens,
    )


def text_behind(entry: Entry) -> tuple[Table, Corpus]:
    """What a model learned from."""
    return text_of(entry, entry.training.text, entry.training.settings.cleaning)


def text_of(entry: Entry, text: Origin, cleaning: Cleaning) -> tuple[Table, Corpus]:
    """If it is damaged, or its file was removed and added again, it is cut afresh."""
    workspace, table = entry.workspace, tables.behind(entry)
    for place in dict.fromkeys([workspace, workspace.shared]):
        if table.key == text.table and (corpus := if_sound(place.corpora / text.corpus, _opened)):
            return table, corpus
    if not (corpus := cut_again(workspace, table, text, cleaning)):
        raise UserError(f'The text of "{entry.name}" can\'t be cut from {text.name} as it was then. Train it anew.')
    return table, corpus


def cut_again(workspace: Workspace, table: Table, text: Origin, cleaning: Cleaning) -> Corpus | None:
    """None unless it comes out as it was."""
    if text.part and is_excerpt(table, text):
        corpus = _learned_from_excerpt(workspace, table, text, cleaning, text.part)
    else:
        corpus = part_of(workspace, table, corpus_of(workspace, table, text.column, cleaning, text.rules), text.part)
    same_size = (corpus.documents, corpus.tokens) == (text.documents, text.tokens)
    return corpus if same_size and text.checksum in (None, corpus.checksum) else None


def is_excerpt(table: Table, text: Origin) -> bool:
    """Whether the table behind a model came in a pack, with only the rows that the model learned from."""
    return table.record.sha256 != text.sha256


def _learned_from_excerpt(workspace: Workspace, table: Table, text: Origin, cleaning: Cleaning, part: Part) -> Corpus:
    def write(folder: Path) -> None:
        plain = corpus_of(workspace, table, text.column, replace(cleaning, phrases=False), text.rules)
        write_learned_corpus(folder, plain, LearnedTokens.read(table.sound_folder()), cleaning, part)

    key = key_of("as learned", text.column, asdict(cleaning), text.rules, asdict(part))
    return _stored(workspace, table, f"{table.key}-{key}", write)


def whole_of(entry: Entry, table: Table, corpus: Corpus) -> Corpus:
    """The corpus that a model's own is part of. A part's key starts with that of its whole."""
    if corpus.record.part is None:
        return corpus
    for place in dict.fromkeys([entry.workspace, entry.workspace.shared]):
        if whole := if_sound(place.corpora / corpus.key.rpartition("-")[0], _opened):
            return whole
    return corpus_of(entry.workspace, table, corpus.column, entry.run.settings.cleaning, corpus.record.rules)


def _stored(workspace: Workspace, table: Table, key: str, write: Callable[[Path], None]) -> Corpus:
    """Of the host's table, a visitor uses the host's corpus where there is one."""
    if not workspace.owns(table.folder) and (hosts := if_sound(workspace.shared.corpora / key, _opened)):
        return hosts
    return made_once(workspace, workspace.corpora / key, write, _opened)


@remembered(4, lambda folder: (folder, Seal(folder).stamp()))
def _opened(folder: Path) -> Corpus:
    return Corpus(folder)


def _forget_unused_parts(workspace: Workspace) -> None:
    """Every range that is tried makes a corpus. Keep those of models, and the latest few."""
    used = {entry.run.text.corpus for entry in models.entries(workspace) if entry.is_run}
    with suppress(UserError, OSError):  # another page may be doing the same
        parts = [one for one in subfolders(workspace.corpora) if one.name not in used and Corpus(one).record.part]
        for folder in sorted(parts, key=lambda one: one.stat().st_mtime)[:-_SPARE_PARTS]:
            remove_folder(folder)
