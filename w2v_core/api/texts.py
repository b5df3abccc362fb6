"""The texts in a workspace, and what cleaning makes of them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from w2v_core.analysis.corpus_summary import Removals, Removed, removals
from w2v_core.api.arguments import File, OnNote, silent, verb
from w2v_core.caching import remembered
from w2v_core.corpus import sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.first_look import CodesError
from w2v_core.corpus.grouping import usual_step
from w2v_core.corpus.metadata import year_column
from w2v_core.corpus.numbers import numbers_in
from w2v_core.corpus.parts import cells_of, value_counts
from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.records import Part
from w2v_core.corpus.settings import Cleaning, CorpusSettings, Tokens
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.defaults import choose_settings
from w2v_core.workspace import corpora, tables
from w2v_core.workspace.home import Workspace

__all__ = ["CodesError", "Removed"]

_MOST_VALUES = 500  # the commonest of a column


class TextInfo(Result, unlisted=("chosen", "used")):
    key: str
    name: str
    columns: list[str]
    text_column: str  # as guessed
    year_column: str | None
    notes: list[str]  # what was assumed in reading it
    removable: bool
    chosen: Reading
    used: Reading
    sheets: list[str]
    readable_again: bool
    _workspace: Workspace


# A path, a stored text, a DataFrame, strings or lists of tokens. None is the sample.
Data = File | TextInfo | Iterable[Any] | None
PartLike = Part | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


@dataclass(frozen=True)
class Selection:
    """The text that a verb was given, cleaned as its settings ask."""

    workspace: Workspace
    table: Table
    whole: Corpus
    corpus: Corpus  # the part, if one was asked for
    settings: dict[str, Any]

    def changed(self, values: Mapping[str, Any], part: PartLike) -> "Selection":
        """Under other settings, which may clean it another way."""
        return select(_info(self.workspace, self.table), self.corpus.column, part, {**self.settings, **values}, None)

    @property
    def notes(self) -> list[str]:
        corpus, copies = self.corpus, self.corpus.duplicates
        said = f"Of {corpus.documents:,} documents, {copies:,} {'repeats' if copies == 1 else 'repeat'} an earlier one."
        duplicates = [f"{said} Copies are trained on, but count as one source."] * bool(copies)
        return [*self.table.record.notes, *corpus.record.notes, *duplicates]


class Frequency(NamedTuple):
    rank: int
    word: str
    in_text: int
    trained: float  # expected in one epoch


class Document(NamedTuple):
    text: str
    other_cells: dict[str, str]
    tokens: list[tuple[str, bool]]  # each with whether it is in the vocabulary


class Inspection(Result, unlisted=("removals",)):
    column: str
    encoding: str | None
    separator: str | None
    header: bool | None
    sheet: str | None
    language: str
    documents: int
    duplicates: int  # of those, the copies of an earlier one
    skipped: int
    tokens: int
    distinct_words: int
    vocabulary: int
    min_count: int
    min_documents: int
    dropped_tokens: int
    subsampled_tokens: int
    top_words: list[list[Any]]  # each word with its count
    notes: list[str]
    removals: Removals
    _table: Table
    _vocabulary: Vocabulary

    def phrases(self) -> list[str] | None:
        """None if they were not joined."""
        return [word for word in self._vocabulary.words if "_" in word] if self._vocabulary.settings.phrases else None

    def frequencies(self, points: int) -> list[Frequency]:
        """Of about so many words, at ranks that are evenly spread on a log scale."""
        vocabulary, corpus = self._vocabulary, self._vocabulary.corpus
        trained = vocabulary.by_corpus_id(vocabulary.counts * vocabulary.keep_chances)
        ids = np.unique(np.geomspace(1, len(corpus.counts), points).round().astype(int)) - 1
        return [Frequency(at + 1, corpus.words[at], int(corpus.counts[at]), float(trained[at])) for at in ids.tolist()]

    def document(self, index: int, most_tokens: int) -> Document:
        corpus = self._vocabulary.corpus
        row, ids = self._table.row_alone(int(corpus.rows[index])), corpus.document(index)[:most_tokens]
        kept = np.isin(ids, self._vocabulary.ids).tolist()
        return Document(row.pop(corpus.column), row, list(zip(map(corpus.words.__getitem__, ids), kept, strict=True)))


class Span(NamedTuple):
    low: float
    middle: float  # a split here halves the text
    high: float
    step: float  # the usual length of a period


class ColumnSummary(Result):
    commonest: list[str]  # empty for a column of numbers
    span: Span | None


@verb
def inspect(
    file: Data = None,
    *,
    column: str | None = None,
    part: PartLike = None,
    preset: str | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> Inspection:
    """Read and clean a text, or the sample, and count what training with these settings would see."""
    chosen = select(file, column, part, checked(CorpusSettings, settings), workspace)
    corpus, values = chosen.corpus, chosen.settings | ({"preset": preset} if preset else {})
    vocabulary = Vocabulary(corpus, choose_settings(values, corpus))
    removed = removals(vocabulary)
    return Inspection(
        column=corpus.column,
        **structs.asdict(chosen.table.record.used),
        language=corpus.record.cleaning.language,
        documents=corpus.documents,
        duplicates=corpus.duplicates,
        skipped=corpus.record.skipped,
        tokens=corpus.tokens,
        distinct_words=len(corpus.counts),
        vocabulary=len(vocabulary),
        min_count=vocabulary.settings.min_count,
        min_documents=vocabulary.settings.min_documents,
        dropped_tokens=corpus.tokens - int(vocabulary.counts.sum()),
        subsampled_tokens=removed.thinned.tokens,
        top_words=[[corpus.words[at], int(corpus.counts[at])] for at in vocabulary.ids[:50]],
        notes=chosen.notes,
        removals=removed,
        _table=chosen.table,
        _vocabulary=vocabulary,
    )


def list_texts(*, workspace: Workspace | None = None, on_problem: OnNote = silent) -> list[TextInfo]:
    """Newest first, without the sample. One that can't be read is reported and left out."""
    workspace = workspace or Workspace.default()
    return [_info(workspace, table) for table in tables.listed(workspace, on_problem)]


def sample_text(*, workspace: Workspace | None = None) -> TextInfo:
    return add_text(None, workspace=workspace)


def add_text(file: Data, *, workspace: Workspace | None = None) -> TextInfo:
    return _info(*_table(file, workspace))


def add_upload(path: Path, reading: Reading, *, workspace: Workspace) -> TextInfo:
    """The file is kept as it came, for `read_again`."""
    return _info(workspace, tables.add_file(workspace, path, reading, keep=True))


def read_again(text: TextInfo, reading: Reading) -> TextInfo:
    return _info(text._workspace, tables.read_again(*_table(text, None), reading))


def remove_text(text: TextInfo) -> None:
    """Models that were trained on it stay."""
    tables.delete(*_table(text, None))


class Unfinished(Result):
    """The runs and sweeps that could not resume without a text."""

    own: list[str]  # their names
    of_visitors: int


def unfinished_on(text: TextInfo) -> Unfinished:
    entries = tables.unfinished_on(*_table(text, None))
    own = [entry.name for entry in entries if entry.workspace == text._workspace]
    return Unfinished(own=own, of_visitors=len(entries) - len(own))


def count_documents(text: TextInfo, column: str, part: Part | None, settings: Mapping[str, Any]) -> int:
    """The first call for a column and a cleaning does the cleaning."""
    return select(text, column, part, settings, None).corpus.documents


def describe_column(text: TextInfo, by: str, *, column: str, settings: Mapping[str, Any]) -> ColumnSummary:
    """What `by` holds for the documents of the text `column`, to choose a part or a split by."""
    chosen = select(text, column, None, settings, None)
    return column_summary(chosen.table, chosen.whole, by)


def checked(declared: type[CorpusSettings], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The settings among a verb's `keywords`, and how its file is to be read."""
    reading = {name: value for name, value in keywords.items() if name in Reading.__struct_fields__}
    settings = declared.checked({name: value for name, value in keywords.items() if name not in reading})
    return settings | {"reading": Reading.checked(**reading)}


def select(
    file: Data, column: str | None, part: PartLike, settings: Mapping[str, Any], workspace: Workspace | None
) -> Selection:
    wanted = part_from(part)
    settings = dict(settings)
    workspace, table = _table(file, workspace, settings.pop("reading", None))
    settings = {"tokens": Tokens.AS_IS, **settings} if table.tokenised(column) else settings
    settings = {"keep_case": True, **settings} if settings.get("tokens") == Tokens.AS_IS else settings
    whole = corpora.corpus_of(workspace, table, column, Cleaning.among(settings))
    return Selection(workspace, table, whole, corpora.part_of(workspace, table, whole, wanted), settings)


def _table(file: Data, workspace: Workspace | None, reading: Reading | None = None) -> tuple[Workspace, Table]:
    if isinstance(file, TextInfo):
        return file._workspace, tables.find(file._workspace, file.key, file.name)
    workspace = workspace or Workspace.default()
    if file is None:
        return workspace, tables.sample_table(workspace)
    if isinstance(file, str | PathLike):
        return workspace, tables.add_file(workspace, Path(os.path.expanduser(file)), reading)
    return workspace, tables.add_object(workspace, file)


def part_from(part: PartLike) -> Part | None:
    if isinstance(part, Part):
        return part
    if not part:
        return None
    try:
        return Part(**part) if isinstance(part, Mapping) else Part(**{**part[0], "also": part[1:]})
    except (TypeError, ValueError, KeyError) as error:
        keys = ", ".join(field.name for field in fields(Part))
        example = '{"column": "Year", "low": 1950, "high": 1969}'
        raise UserError(f"`part` is a dict such as {example}, or a list of them. Its keys may be: {keys}.") from error


def _info(workspace: Workspace, table: Table) -> TextInfo:
    return TextInfo(
        key=table.key,
        name=table.name,
        columns=table.columns,
        text_column=table.text_column,
        year_column=year_column(table.columns),
        notes=table.record.notes,
        removable=table.key != sample.KEY and workspace.owns(table.folder),
        chosen=table.record.chosen,
        used=table.record.used,
        sheets=table.record.sheets,
        readable_again=workspace.owns(table.folder) and table.source.exists(),
        _workspace=workspace,
    )


@remembered(16, lambda table, whole, column: (whole.key, column))
def column_summary(table: Table, whole: Corpus, column: str) -> ColumnSummary:
    cells = cells_of(table, whole, column)
    if (numbers := numbers_in(cells, column)) is None:
        return ColumnSummary(commonest=list(value_counts(cells))[:_MOST_VALUES], span=None)
    known = ~np.isnan(numbers)
    numbers, sizes = numbers[known], np.diff(whole.offsets)[known] + 1
    middle, above = np.quantile(numbers, 0.5, method="inverted_cdf", weights=sizes), numbers[numbers > numbers.min()]
    middle = max(middle, above.min()) if len(above) else middle
    return ColumnSummary(
        commonest=[], span=Span(float(numbers.min()), float(middle), float(numbers.max()), usual_step(numbers))
    )
