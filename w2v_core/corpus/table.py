"""A user's table as stored: every column as text, in Parquet. Corpora are cut from it."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.layout import Contents, wordiness
from w2v_core.corpus.records import TableRecord
from w2v_core.errors import Remedy, UserError
from w2v_core.packed import MAX_UNPACKED, too_large
from w2v_core.storage.files import read_json, write_json
from w2v_core.storage.integrity import Seal, index_file
from w2v_core.storage.records import read_record, write_record

SOURCE = "source"
_BATCH_CHARACTERS = 4_000_000
_BATCH_ROWS = 50_000
_GUESS_ROWS = 300


class Table:
    def __init__(self, folder: Path) -> None:
        self.record = read_record(folder, "table", TableRecord)
        self.folder, self.key, self._path = folder, folder.name, folder / "rows.parquet"
        self.columns, self.text_column = self.record.columns, self.record.text_column
        self.name, self.added = self.record.name, self.record.created
        with suppress(OSError, ValueError, TypeError):
            self.name, self.added = map(str, read_json(folder / "label.json"))
        if not Seal(folder).looks_intact():
            raise self._damage()

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self.folder]

    def rename(self, name: str) -> None:
        """Files with the same bytes are one table, which goes by the name that it was last given."""
        if name != self.name:
            self.name, self.added = name, datetime.now(UTC).isoformat()
            write_json(self.folder / "label.json", [self.name, self.added])

    @property
    def source(self) -> Path:
        """Where an upload is kept as it came, so that it can be read another way."""
        return self.folder / SOURCE

    def is_sound(self) -> bool:
        return Seal(self.folder).verify(lambda: len(pq.read_table(self._path)) == self.record.rows)

    def column(self, wanted: str | None) -> str:
        """The column that `wanted` names, in any letter case. None stands for the guessed one."""
        if wanted is None or (wanted := str(wanted)) in self.columns:
            return wanted or self.text_column
        for name in self.columns:
            if name.casefold() == wanted.strip().casefold():
                return name
        listed = ", ".join(f'"{name}"' for name in self.columns[:30])
        raise UserError(f'There is no column "{wanted}" in {self.name}. Choose one of: {listed}.')

    def tokenised(self, column: str | None) -> bool:
        return self.column(column) in self.record.token_columns

    def texts(self, column: str) -> Iterator[pa.Array]:
        """One column, a few megabytes at a time."""
        with self._opened() as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, [self._field(column)]).column(0).combine_chunks()

    def batches(self) -> Iterator[list[tuple[str, ...]]]:
        """Every row, a few megabytes at a time."""
        with self._opened() as file:
            for group in range(file.num_row_groups):
                yield list(zip(*(cells.to_pylist() for cells in file.read_row_group(group).columns), strict=True))

    def some_texts(self, column: str, count: int) -> list[str]:
        """About so many that are not empty, from the start, the middle and the end."""
        with self._opened() as file:
            groups = sorted({0, file.num_row_groups // 2, file.num_row_groups - 1})
            cells = file.read_row_groups(groups, [self._field(column)]).column(0)
        if len(filled := cells.filter(pc.not_equal(cells, ""))):
            cells = filled
        return list(cells.take(list(range(0, len(cells), len(cells) // count + 1))).to_pylist())

    def cells(self, column: str) -> pa.ChunkedArray:
        return self._mapped.column(self._field(column))

    def cells_at(self, column: str, rows: NDArray[np.int64]) -> pa.ChunkedArray:
        """Only the stretch that holds them is handed to `take`, which first copies all that it is given."""
        first, last = (int(rows.min()), int(rows.max())) if len(rows) else (0, 0)
        indices = pa.py_buffer(np.asarray(rows - first, np.int64))  # given the array, Arrow would load pandas
        return self.cells(column)[first : last + 1].take(pa.Array.from_buffers(pa.int64(), len(rows), [None, indices]))

    def row(self, index: int) -> dict[str, str]:
        return {name: cells[index].as_py() for name, cells in zip(self.columns, self._mapped.columns, strict=True)}

    def row_alone(self, index: int) -> dict[str, str]:
        """For one row, unpacking its group is far quicker than making the copy that `row` reads."""
        with self._opened() as file:
            ends = np.cumsum([file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)])
            rows = file.read_row_group(group := int(np.searchsorted(ends, index, "right")))
        place = index - int(ends[group]) + len(rows)
        return {name: cells[place].as_py() for name, cells in zip(self.columns, rows.columns, strict=True)}

    @cached_property
    def _mapped(self) -> pa.Table:
        """An uncompressed copy, made at its first use. Parquet would unpack megabytes for each row."""

        def write(path: Path) -> None:
            with (
                self._opened() as file,
                pa.OSFile(str(path), "wb") as sink,  # given a path, the writer would leave it open
                pa.ipc.new_file(sink, file.schema_arrow) as writer,
            ):
                for group in range(file.num_row_groups):
                    writer.write_table(file.read_row_group(group))

        return pa.ipc.open_file(pa.memory_map(str(index_file(self.folder / "rows.arrow", write)))).read_all()

    def sound_folder(self) -> Path:
        """Its folder, once every byte in it has been checked."""
        if not self.is_sound():
            raise self._damage()
        return self.folder

    def _opened(self) -> pq.ParquetFile:
        return pq.ParquetFile(self.sound_folder() / self._path.name)

    def _damage(self) -> UserError:
        return UserError(f"The lab's copy of {self.name} is damaged.", Remedy.add_again(self.name))

    def _field(self, column: str) -> str:
        return str(self.columns.index(column))


def write_table(
    folder: Path,
    name: str,
    contents: Contents,
    *,
    sha256: str,
    most_characters: int = MAX_UNPACKED,
    chosen: Reading | None = None,
    in_memory: bool = False,
    token_columns: Sequence[str] = (),
    text_column: str | None = None,
) -> None:
    """With no `text_column`, the wordiest is taken."""
    columns = contents.columns
    # Fields go by position: Parquet reads a dot in a name as a path.
    schema = pa.schema([(str(at), pa.string()) for at in range(len(columns))])
    count = 0
    with (
        pq.ParquetWriter(folder / "rows.parquet", schema, use_dictionary=False, write_statistics=False) as writer,
        ThreadPoolExecutor(1) as beside,  # compresses one batch while the next is parsed
    ):
        writing: Future[None] = beside.submit(lambda: None)
        for batch in _batches(contents.rows, most_characters):
            if text_column is None:
                spread = list(zip(*batch[:: len(batch) // _GUESS_ROWS + 1], strict=True))
                text_column = columns[
                    max(range(contents.own_columns or len(columns)), key=lambda at: wordiness(spread[at]))
                ]
            arrays = [pa.array(cells, pa.string()) for cells in zip(*batch, strict=True)]
            writing.result()
            writing = beside.submit(writer.write_table, pa.table(arrays, schema=schema))
            count += len(batch)
        writing.result()
    if text_column is None or not count:
        raise UserError("The file has a header but no rows under it. Choose a CSV with one document in each row.")
    created = datetime.now(UTC).isoformat()
    record = TableRecord(
        name=name,
        sha256=sha256,
        columns=columns,
        text_column=text_column,
        rows=count,
        notes=contents.notes,
        created=created,
        in_memory=in_memory,
        token_columns=list(token_columns),
        chosen=chosen or Reading(),
        used=contents.used,
        sheets=contents.sheets,
    )
    write_record(folder, record)


def _batches(rows: Iterable[Sequence[str]], most_characters: int) -> Iterator[list[Sequence[str]]]:
    """The limit holds here too, because Parquet and workbooks store a repeated cell only once."""
    batch, size, total = [], 0, 0
    for row in rows:
        batch.append(row)
        size += sum(map(len, row)) + len(row) - 1
        if total + size > most_characters:
            raise too_large(most_characters)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_ROWS:
            yield batch
            batch, size, total = [], 0, total + size
    if batch:
        yield batch
