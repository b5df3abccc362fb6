"""An encoded corpus: every document's word ids, end to end, in one memory-mapped array."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.storage import read_json, read_record, staged_file

ID_TYPE = np.dtype("<i4")


class Corpus:
    """Ids go by falling frequency. Rare words are kept, so that one corpus serves every minimum count."""

    def __init__(self, folder: Path) -> None:
        self.record = record = read_record(
            folder, "table", "name", "sha256", "column", "documents", "skipped", "tokens"
        )
        self.key = folder.name
        self.table_key: str = record["table"]
        self.name: str = record["name"]
        self.sha256: str = record["sha256"]  # of the source file
        self.column: str = record["column"]
        self.documents: int = record["documents"]
        self.skipped: int = record["skipped"]  # rows whose cell was blank
        self.tokens: int = record["tokens"]
        self.folder = folder

    @cached_property
    def words(self) -> list[str]:
        words: list[str] = read_json(self.folder / "words.json")
        return words

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: word_id for word_id, word in enumerate(self.words)}

    @cached_property
    def spellings(self) -> list[str]:
        """The letter case in which the text mostly has each word, not counting the starts of sentences."""
        spellings: list[str] = read_json(self.folder / "spellings.json")
        return spellings

    @cached_property
    def capitals(self) -> NDArray[np.float32]:
        """The share of those occurrences that have a capital."""
        return self._array("capitals")

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self._array("counts")

    @cached_property
    def document_counts(self) -> NDArray[np.int64]:
        """In how many documents each word occurs."""
        return self._array("document_counts")

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Document `d` is `ids[offsets[d]:offsets[d + 1]]`."""
        return self._array("offsets")

    @cached_property
    def rows(self) -> NDArray[np.int64]:
        """The table row that each document came from."""
        return self._array("rows")

    @cached_property
    def ids(self) -> NDArray[np.int32]:
        # Copy-on-write, because PyTorch wraps only writable arrays. Nothing writes to it.
        return np.asarray(np.memmap(self.folder / "ids.int32", dtype=ID_TYPE, mode="c"))

    def places_of(self, word_id: int) -> NDArray[np.uint32]:
        """Where in `ids` a word stands, in order."""
        start = int(self.counts[:word_id].sum())
        return self._places[start : start + self.counts[word_id]]

    @cached_property
    def _places(self) -> NDArray[np.uint32]:
        """An index, made at its first use."""
        if not (path := self.folder / "places.npy").exists():
            keys = self.ids.astype(np.uint64) << np.uint64(32)
            keys |= np.arange(len(keys), dtype=np.uint32)
            keys.sort()
            with staged_file(path) as scratch:
                np.save(scratch, keys.astype(np.uint32))
        return np.asarray(np.load(path, mmap_mode="r"))

    def document(self, index: int) -> NDArray[np.int32]:
        return self.ids[self.offsets[index] : self.offsets[index + 1]]

    def _array(self, name: str) -> NDArray[Any]:
        array: NDArray[Any] = np.load(self.folder / f"{name}.npy")
        return array
