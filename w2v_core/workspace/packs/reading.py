"""A pack's files as checked values. Nothing in it is believed, and nothing is copied as it came."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from math import prod
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar, cast

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray

from w2v_core.corpus.excerpts import LearnedTokens
from w2v_core.corpus.words.rules import NUMBERS
from w2v_core.errors import UserError
from w2v_core.formatting import size_text
from w2v_core.packed import most_unpacked
from w2v_core.reports.pin import Pin
from w2v_core.storage import migrations
from w2v_core.storage.migrations import Kind, Raw
from w2v_core.storage.records import NewerError
from w2v_core.training.settings import Settings
from w2v_core.vectors.formats import MAX_DIM, MAX_WORDS
from w2v_core.vectors.model import Model
from w2v_core.workspace import pins, snapshots
from w2v_core.workspace.packs import layout
from w2v_core.workspace.records import RunRecord, Status
from w2v_core.workspace.warm_starts import Start

_MOST_FILES = 100
_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),
    *(msgspec.MsgspecError, ValueError, KeyError, TypeError, AttributeError, SyntaxError, TokenError),
)

_T = TypeVar("_T")


class Pack:
    def __init__(self, archive: zipfile.ZipFile, size: int) -> None:
        self._archive, listed, folder = archive, archive.infolist(), layout.folder_in(archive) or ""
        self._files = {one.filename.removeprefix(folder): one for one in listed}
        self.unpacked, most = sum(one.file_size for one in listed), most_unpacked(size)
        require(len(listed) <= _MOST_FILES, f"it has over {_MOST_FILES} files")
        require(
            all(one.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in listed), "its compression"
        )
        if self.unpacked > most:
            raise UserError(f"The pack holds over {size_text(most)}, which is the limit for a file of its size.")
        index = self._value(layout.INDEX, Raw)
        self._records_format = index.get("records_format", migrations.UNSTAMPED_FORMAT)
        if index["format"] > layout.FORMAT or self._records_format > migrations.FORMAT:
            raise NewerError("The pack")
        self.index = self._migrated(index, "pack index", layout.Index)
        record, outcome = self.index.record, self.index.outcome
        datetime.fromisoformat(record.created)
        require(outcome.status in (Status.READY, Status.STOPPED) and 0 < outcome.share <= 1, "its status")
        require(0 < outcome.words <= MAX_WORDS and 0 < outcome.dim <= MAX_DIM, "its size")
        if isinstance(record, RunRecord):
            Settings.checked(msgspec.to_builtins(record.settings))
            require(record.settings.dim == outcome.dim and record.text.rules in NUMBERS.values(), "its settings")

    def model(self) -> Model:
        size, dim = self.index.outcome.words, self.index.outcome.dim
        words = self._value("words.json", list[str])
        require(len(words) == len(set(words)) == size and all(words), "words.json")
        model = Model.of("", words, self._array("vectors.npy", np.float32, size, dim))
        require(bool(np.isfinite(model.norms).all()), "vectors.npy")
        if not isinstance(self.index.record, RunRecord):
            return model
        spellings, counts = self._value("spellings.json", list[str]), self._array("counts.npy", np.int64, size)
        require(len(spellings) == size, "spellings.json")
        require(counts.min() > 0 and counts[0] < 2**40 and bool((np.diff(counts) <= 0).all()), "counts.npy")
        return replace(
            model,
            outputs=self._array("outputs.npy", np.float32, size, dim),
            inputs=self._array("inputs.npy", np.float32, size, dim) if self._has("inputs.npy") else None,
            counts=counts,
            spellings=spellings,
            capitals=self._array("capitals.npy", np.float32, size),
        )

    def start(self) -> Start | None:
        if not self._has(layout.START_ROWS):
            return None
        rows = self._array(layout.START_ROWS, np.int64, None)
        require(bool(((rows >= 0) & (rows < self.index.outcome.words)).all()), layout.START_ROWS)
        return rows, self._array(layout.START_VECTORS, np.float32, len(rows), self.index.outcome.dim)

    def frames(self) -> bytes:
        return self._bytes(layout.FRAMES, 2 * snapshots.BUDGET) if self._has(layout.FRAMES) else b""

    def lines(self, name: str, shape: type[_T]) -> list[_T]:
        """A last line that was left half written is dropped."""
        whole = self._bytes(name).split(b"\n")[:-1] if self._has(name) else []
        return list(map(msgspec.json.Decoder(shape).decode, whole))

    def pins(self) -> list[Pin]:
        """They are read one at a time, so that too many or too large ones are refused before they fill the memory."""
        found: list[Pin] = []
        for raw in self._each_line(layout.PINS, Raw) if self._has(layout.PINS) else ():
            require(len(found) < pins.MOST_PINS, f"it has over {pins.MOST_PINS} pins")
            found.append(self._migrated(raw, "pin", Pin))
            pins.check_size(found[-1])
        return found

    def text_digest(self) -> str:
        """A SHA-256 of all that the pack holds of its text."""
        digest = hashlib.sha256()
        for name in (layout.TEXT, layout.ROW_NUMBERS, layout.TOKEN_WORDS, layout.TOKEN_CAPITALS, layout.TOKEN_IDS):
            if self._has(name):
                with self._archive.open(self._files[name]) as file:
                    hashlib.file_digest(cast(zipfile.ZipExtFile, file), lambda: digest)
        return digest.hexdigest()

    def rows(self, width: int) -> Iterator[list[str]]:
        for row in self._each_line(layout.TEXT, list[str]):
            require(len(row) == width, layout.TEXT)
            yield row

    def row_numbers(self) -> NDArray[np.int64] | None:
        """None unless its text is an excerpt."""
        if not self._has(layout.ROW_NUMBERS):
            return None
        numbers = self._array(layout.ROW_NUMBERS, np.int64, None)
        rising = len(numbers) > 0 and numbers.min() >= 0 and (np.diff(numbers) > 0).all()
        require(bool(rising), layout.ROW_NUMBERS)
        return numbers

    def learned_tokens(self) -> LearnedTokens:
        words, spellings = self._value(layout.TOKEN_WORDS, tuple[list[str], list[str]])
        require(len(words) == len(set(words)) == len(spellings), layout.TOKEN_WORDS)
        ids = self._array(layout.TOKEN_IDS, np.int32, None)
        require(len(ids) > 0 and ids.min() >= 0 and ids.max() < len(words), layout.TOKEN_IDS)
        return LearnedTokens(words, spellings, self._array(layout.TOKEN_CAPITALS, np.float32, len(words)), ids)

    def _each_line(self, name: str, shape: type[_T]) -> Iterator[_T]:
        decoder = msgspec.json.Decoder(shape)
        with self._archive.open(self._files[name]) as file:
            while line := file.readline(layout.MAX_JSON_BYTES):
                yield decoder.decode(line)

    def _migrated(self, raw: Raw, kind: Kind, shape: type[_T]) -> _T:
        return msgspec.convert(migrations.migrated(kind, raw, self._records_format), shape)

    def _has(self, name: str) -> bool:
        return name in self._files

    def _bytes(self, name: str, most: int = layout.MAX_JSON_BYTES) -> bytes:
        require(self._has(name), f"it lacks {name}")
        require((size := self._files[name].file_size) <= most, f"{name} has over {size_text(most)}")
        with self._archive.open(self._files[name]) as file:
            return file.read(size + 1)  # with no size, all would be unpacked first, whatever the zip claims

    def _value(self, name: str, shape: type[_T]) -> _T:
        return msgspec.json.decode(self._bytes(name), type=shape)

    def _array(self, name: str, kind: DTypeLike, *wanted: int | None) -> NDArray[Any]:
        """Its header is checked before any memory is taken. None is any length."""
        require(self._has(name), f"it lacks {name}")
        with self._archive.open(self._files[name]) as file:
            np.lib.format.read_magic(file)
            shape, _, found = np.lib.format.read_array_header_1_0(file)
            fits = len(shape) == len(wanted) and all(
                one in (None, size) for one, size in zip(wanted, shape, strict=True)
            )
            size = prod(shape) * found.itemsize + file.tell()
            require(found == kind and fits and size == self._files[name].file_size, name)
            file.seek(0)
            array = np.ascontiguousarray(np.lib.format.read_array(file, allow_pickle=False))
        require(not array.size or bool(np.isfinite([array.min(), array.max()]).all()), name)
        return array


@contextmanager
def opened(path: Path) -> Iterator[Pack]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield Pack(archive, path.stat().st_size)
    except _FAULTS as fault:
        raise _damage("it can't be read") from fault


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _damage(otherwise)


def _damage(where: str) -> UserError:
    return UserError(f"The pack is damaged or was changed ({where}). Nothing was imported. Ask for it again.")
