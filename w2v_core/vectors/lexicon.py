"""Finding a word's row, exactly or in any letter case."""

import zlib
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

_ROW_BITS = 32


class Lexicon(Mapping[str, int]):
    """A sorted array of each word's lower-case hash and its row, in place of a dict.

    It is stored with the model and memory-mapped. For GoogleNews, a dict would take seconds to build at every
    opening, and could not find `Paris` from `paris`.
    """

    def __init__(self, words: list[str], keys: NDArray[np.uint64] | None = None) -> None:
        if keys is None:
            keys = np.fromiter(map(_hashed, words), np.uint64, len(words)) | np.arange(len(words), dtype=np.uint64)
            keys.sort()
        self.keys_array = keys
        self._words = words

    def any_case(self, word: str) -> list[int]:
        """The rows of `word` in every letter case, most frequent first."""
        hashed, lower, keys, rows = _hashed(word), word.lower(), self.keys_array, []
        at = int(keys.searchsorted(np.uint64(hashed)))
        while at < len(keys) and (row := keys.item(at) - hashed) >> _ROW_BITS == 0:
            if self._words[row].lower() == lower:
                rows.append(row)
            at += 1
        return rows

    def __getitem__(self, word: str) -> int:
        for row in self.any_case(word):
            if self._words[row] == word:
                return row
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


def _hashed(word: str) -> int:
    return zlib.crc32(word.lower().encode(errors="surrogatepass")) << _ROW_BITS
