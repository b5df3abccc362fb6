"""Several files as one table: texts, each a document, or tables with the same columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from posixpath import commonpath

from w2v_core.corpus.readers.choices import NO_SEPARATOR, Reading
from w2v_core.corpus.readers.layout import Contents, Row, distinct_names, wordiness
from w2v_core.corpus.readers.reading import read_file
from w2v_core.corpus.readers.text_file import MAX_CELL_CHARACTERS, NotTextError, TextFile
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.packed import DWARFS, File

_TABLES = re.compile(r"\.(csv|tsv|tab|xlsx|parquet|jsonl|ndjson|json)")
_TEXTS = re.compile(r"(\.(txt|text|md|markdown|rst|html?|xhtml|xml|\d+))?")


def readable(files: Sequence[File]) -> list[File]:
    """The texts or else the tables, whichever there is more of. One file on its own may be called anything."""
    if len(files) == 1:
        return list(files)
    data = [file for file in files if not file.about_the_data]
    most = DWARFS * sum(file.size for file in data)  # a metadata.csv may be the data itself
    data = [
        file for file in files if not file.about_the_data or (file.size > most and _TABLES.fullmatch(file.suffix))
    ] or list(files)
    kinds = ([file for file in data if kind.fullmatch(file.suffix)] for kind in (_TEXTS, _TABLES))
    if not (chosen := max(kinds, key=lambda kind: (sum(file.size for file in kind), len(kind)))):
        holds = f"only {some_of([file.name for file in files])}" if files else "no files"
        raise UserError(f"It holds {holds}. Choose plain text, web pages or tables, such as .txt or .csv files.")
    return chosen


def read_files(files: Sequence[File], chosen: Reading, title: str) -> Contents:
    """`title` is the folder's or the zip's own name. Its notes are whole only once the rows have been read."""
    taken = readable(files)
    names = {file.name for file in taken}
    left_out = [file.name for file in files if file.name not in names]
    notes = [_left_out(left_out, "as other kinds of file, or as notes on the data")] if left_out else []
    if len(taken) == 1:
        found = read_file(taken[0], chosen)
        source = [f"From {title}, {taken[0].name} was read."] * (taken[0].name != title)
        return replace(found, notes=source + notes + found.notes)
    top = commonpath([file.name.lstrip("/").rpartition("/")[0] for file in taken])

    def place(file: File) -> Row:
        folder, _, name = file.name.lstrip("/").removeprefix(f"{top}/").rpartition("/")
        return [name, folder or top.rpartition("/")[2] or title.removesuffix(".zip")]

    placed = [(file, place(file)) for file in taken]
    if _TEXTS.fullmatch(taken[0].suffix) and chosen.separator in (None, NO_SEPARATOR) and not _holds_rows(taken):
        return _texts(placed, chosen, notes)
    return _joined(placed, chosen, notes)


def _holds_rows(files: list[File]) -> bool:
    """Spark's and WikiExtractor's parts have no suffix to say so."""
    with max(files, key=lambda file: file.size).open() as stream:
        return bool(re.match(rb'\s*(\{"|<doc )', stream.read(100)))


def _running_text(file: File, chosen: Reading) -> float:
    """The share of a table's first rows that is words."""
    rows = list(islice(read_file(file, chosen).rows, 50))
    cells = [cell[:2000] for row in rows for cell in row]
    return sum(len(cell) for cell in cells if wordiness([cell]) > 20) / (1 + sum(map(len, cells)) + len(cells)) + 1e-6


def _texts(placed: list[tuple[File, Row]], chosen: Reading, notes: list[str]) -> Contents:
    def rows() -> Iterator[Row]:
        binary, by_encoding = [], defaultdict[str, list[str]](list)
        for file, place in placed:
            try:
                with _naming(file), (text := TextFile(file, chosen.encoding)).open() as stream:
                    while whole := stream.read(MAX_CELL_CHARACTERS):
                        yield [whole + stream.readline(1000), *place]
                        if len(whole) < MAX_CELL_CHARACTERS:
                            break
                    else:
                        yield from [["", *place]] * (not file.size)
                by_encoding[text.encoding].append(file.name)
            except NotTextError:
                binary.append(file.name)
        notes.extend([_left_out(binary, "as not text")] if binary else [])
        notes.extend(f"Read as {one}: {some_of(names)}." for one, names in by_encoding.items() if one != used.encoding)

    used = Reading(encoding=chosen.encoding or "utf-8")
    notes.insert(0, f"Each of the {len(placed):,} files is one document.")
    return Contents(["Text", "File", "Folder"], rows(), notes, used, own_columns=1)


def _joined(placed: list[tuple[File, Row]], chosen: Reading, notes: list[str]) -> Contents:
    """Of tables with different columns, the group with the most text. A column's place and letter case don't matter."""
    groups = defaultdict[frozenset[str], list[tuple[File, Row, Contents]]](list)
    largest = max((file for file, _ in placed), key=lambda file: file.size)
    for file, place in placed:
        try:
            with _naming(file):
                found = read_file(file, chosen)
            groups[frozenset(map(str.lower, found.columns))].append((file, place, found))
        except UserError as error:
            if file.suffix == largest.suffix and file.size:
                raise
            notes.append(f"Left out {error.message}")
    *others, joined = sorted(
        groups.values(),
        key=lambda group: (
            len(groups) > 1 and _running_text(group[0][0], chosen) * sum(file.size for file, _, _ in group)
        ),
    ) or [[]]
    if not joined:
        raise UserError("Its files are all empty. Choose some with text in them.")
    if others:
        notes.append(_left_out([file.name for group in others for file, _, _ in group], "for having other columns"))
    first = joined[0][2]

    def rows() -> Iterator[Row]:
        for file, place, found in joined:
            lower = [name.lower() for name in found.columns]
            same = found.columns == first.columns
            order = range(len(lower)) if same else [lower.index(name.lower()) for name in first.columns]
            with _naming(file):
                yield from ([*(row[at] for at in order), *place] for row in found.rows)

    names = some_of([file.name for file, _, _ in joined])
    notes.insert(0, f"{len(joined):,} tables were joined: {names}." if len(joined) > 1 else f"Only {names} was read.")
    notes += dict.fromkeys(note for _, _, found in joined for note in found.notes)
    shared = {name: {getattr(found.used, name) for _, _, found in joined} for name in Reading.__struct_fields__}
    used = Reading(**{name: values.pop() for name, values in shared.items() if len(values) == 1})
    return Contents(
        distinct_names([*first.columns, "File", "Folder"]), rows(), notes, used, first.sheets, len(first.columns)
    )


def _left_out(names: list[str], why: str) -> str:
    return f"Left out, {why}: {some_of(names)}."


@contextmanager
def _naming(file: File) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise type(error)(f"{file.name}: {error.message}", error.remedy) from error
