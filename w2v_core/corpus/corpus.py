"""An encoded corpus: every document's word ids, end to end, in one memory-mapped array."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.records import CorpusRecord
from w2v_core.corpus.words.languages import stop_words
from w2v_core.storage.files import read_json
from w2v_core.storage.integrity import Seal, index_file
from w2v_core.storage.records import read_record

if TYPE_CHECKING:
    from w2v_core.corpus.words.rules import Rules

ID_TYPE = np.dtype("<i4")


class Corpus:
    """Ids go by falling frequency. Rare words are kept, so that one corpus serves every minimum count."""

    def __init__(self, folder: Path) -> None:
        self.record = read_record(folder, "corpus", CorpusRecord)
        self.folder, self.key = folder, folder.name
        self.column, self.documents, self.tokens = self.record.column, self.record.documents, self.record.tokens

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self.folder]

    def is_sound(self) -> bool:
        """Compiled code indexes by the ids without looking, so every byte is checked first."""
        return Seal(self.folder).verify(self._adds_up)

    @property
    def checksum(self) -> str | None:
        return Seal(self.folder).checksum("ids.int32", "offsets.npy", "words.json")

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

    @property
    def is_original(self) -> NDArray[np.bool_]:
        """For each document, whether it is no copy of an earlier one."""
        return np.asarray(self.originals == np.arange(self.documents))

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self._array("counts")

    @cached_property
    def document_counts(self) -> NDArray[np.int64]:
        """In how many documents each word occurs, copies aside."""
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
    def originals(self) -> NDArray[np.int64]:
        """For each document, the first one with the very same tokens. Most are their own."""
        return self._array("originals") if self.record.longest else np.arange(self.documents)

    @property
    def duplicates(self) -> int:
        return int(np.count_nonzero(~self.is_original))

    @property
    def stop_words(self) -> frozenset[str]:
        return stop_words(self.record.cleaning.language)

    @property
    def rules(self) -> "Rules":
        from w2v_core.corpus.words.rules import rules_for  # loads Arrow, which most questions don't need

        return rules_for(self.record.rules, self.record.cleaning)

    @cached_property
    def ids(self) -> NDArray[np.int32]:
        # Copy-on-write, because PyTorch wraps only writable arrays. Nothing writes to it.
        return np.asarray(np.memmap(self.folder / "ids.int32", dtype=ID_TYPE, mode="c"))

    def places_of(self, word_id: int) -> NDArray[np.uint32]:
        """Where in `ids` a word stands, in order."""
        start = int(self.counts[:word_id].sum())
        return self._places[start : start + self.counts[word_id]]

    def nth_places(self, word_ids: NDArray[np.intp], nth: NDArray[np.int64]) -> NDArray[np.uint32]:
        """One place of each of these words."""
        return np.asarray(self._places[(self.counts.cumsum() - self.counts)[word_ids] + nth])

    @cached_property
    def _places(self) -> NDArray[np.uint32]:
        def write(path: Path) -> None:
            keys = self.ids.astype(np.uint64) << np.uint64(32)
            keys |= np.arange(len(keys), dtype=np.uint32)
            keys.sort()
            np.save(path, keys.astype(np.uint32))

        return np.asarray(np.load(index_file(self.folder / "places.npy", write), mmap_mode="r"))

    def document(self, index: int) -> NDArray[np.int32]:
        return self.ids[self.offsets[index] : self.offsets[index + 1]]

    def _adds_up(self) -> bool:
        """Without checksums, a changed id still shows in the counts."""
        size, offsets = len(self.words), self.offsets
        return bool(
            len(self.ids) == self.tokens == offsets[-1]
            and self.ids.view(np.uint32).max() < size == len(self.spellings) == len(self.capitals)
            and np.array_equal(np.bincount(self.ids, minlength=size), self.counts)
            and offsets[0] == 0
            and (np.diff(offsets) >= 0).all()
            and (np.diff(self.rows, prepend=-1) > 0).all()
        )

    def _array(self, name: str) -> NDArray[Any]:
        array: NDArray[Any] = np.load(self.folder / f"{name}.npy")
        return array
