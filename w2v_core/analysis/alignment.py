"""Turning one model's space onto another's (orthogonal Procrustes), so that both fit on one map."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.projection import principal_axes

ANCHORS = 5000  # the most frequent shared words decide the rotation
_LINE_SHARE = 0.3  # of the map's width, for two positions at right angles

Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Alignment:
    """Each model is centred, and the one with fewer dimensions is padded with zeros. No distance in it changes."""

    shared: SharedWords
    centres: tuple[Points, Points]
    rotation: Points  # of the second model

    @classmethod
    def of(cls, shared: SharedWords) -> "Alignment":
        from scipy.linalg import orthogonal_procrustes

        shared.require(3)
        a, b = _padded(shared, np.arange(min(len(shared), ANCHORS)))
        centres = a.mean(0), b.mean(0)
        return cls(shared, centres, orthogonal_procrustes(b - centres[1], a - centres[0])[0])

    def positions(self, places: NDArray[np.intp]) -> tuple[Points, Points]:
        """Some shared words in both models, in one space."""
        a, b = _padded(self.shared, places)
        return a - self.centres[0], (b - self.centres[1]) @ self.rotation

    def cosines(self, places: NDArray[np.intp]) -> Points:
        """Between each word's two positions."""
        a, b = self.positions(places)
        cosines: Points = (a * b).sum(1) / (np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)).clip(1e-12)
        return cosines

    def flattened(self, places: NDArray[np.intp]) -> tuple[Points, Points]:
        """The two positions on a plane, by PCA, but as far apart as one minus their cosine makes them.

        The plane alone would hide most of the distance between them, and most of all for the words that differ.
        """
        a, b = np.split(principal_axes(np.vstack(self.positions(places))), 2)
        middle, direction = (a + b) / 2, (b - a) / np.linalg.norm(b - a, axis=1, keepdims=True).clip(1e-12)
        half = direction * (1 - self.cosines(places))[:, None] * _LINE_SHARE * np.ptp(middle, axis=0).max() / 2
        return middle - half, middle + half

    @property
    def fit(self) -> float:
        return float(self.cosines(np.arange(min(len(self.shared), ANCHORS))).mean())


def _padded(shared: SharedWords, places: NDArray[np.intp]) -> list[Points]:
    dim = max(model.dim for model in shared.models)
    return [
        np.pad(model.unit_vectors(rows[places]).astype(np.float64), ((0, 0), (0, dim - model.dim)))
        for model, rows in zip(shared.models, shared.rows, strict=True)
    ]
