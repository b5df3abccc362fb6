"""The one model type, for trained and pretrained vectors alike."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_core.storage import read_json, write_json


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    words: list[str]  # most frequent first; for an imported file, in the file's order
    vectors: NDArray[np.float32]  # (words, dim), as learned: not scaled
    norms: NDArray[np.float32]  # each row's length, so that a query needs no scaled copy of the matrix
    outputs: NDArray[np.float32] | None = None  # a trained model's second table
    counts: NDArray[np.int64] | None = None  # how often a trained model's words occur in its corpus

    @classmethod
    def of(
        cls,
        name: str,
        words: list[str],
        vectors: NDArray[np.float32],
        outputs: NDArray[np.float32] | None = None,
        counts: NDArray[np.int64] | None = None,
    ) -> "Model":
        norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        norms[norms == 0] = 1  # a zero vector is then at cosine 0 from everything
        return cls(name, words, vectors, norms, outputs, counts)

    @classmethod
    def open(cls, name: str, folder: Path) -> "Model":
        """Memory-mapped: nothing is read until a query needs it, and every reader shares one copy."""
        arrays = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("[!.]*.npy")}
        words = read_json(folder / "words.json")
        return cls(name, words, arrays["vectors"], arrays["norms"], arrays.get("outputs"), arrays.get("counts"))

    def save(self, folder: Path) -> None:
        write_json(folder / "words.json", self.words)
        for name in ("vectors", "norms", "outputs", "counts"):
            if (array := getattr(self, name)) is not None:
                np.save(folder / f"{name}.npy", array)

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self.vectors[self.rows[word]]
        return vector

    def unit_vectors(self, rows: list[int] | NDArray[np.intp]) -> NDArray[np.float32]:
        unit: NDArray[np.float32] = self.vectors[rows] / self.norms[rows, None]
        return unit
