"""Another model's vectors as the starting inputs of a run."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

_LENGTH = 3.0  # about that of a trained vector: much shorter, and the first steps would wipe it out


def starting_vectors(source: Model, words: list[str], dim: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Which of `words` the source knows, in any letter case, and their vectors in `dim` dimensions."""
    forms = (source.closest_form(word, word) for word in words)
    found = np.array([-1 if row is None else row for row in forms])
    rows = np.flatnonzero(found >= 0)
    if not len(rows):
        raise UserError(f'"{source.name}" knows none of this corpus\'s words. Choose another warm start, or none.')

    vectors = source.unit_vectors(found[rows])
    if dim < source.dim:  # keep the directions that hold the most
        _, directions = np.linalg.eigh(vectors.T @ vectors)
        vectors = vectors @ directions[:, -dim:]
    vectors = np.pad(vectors, ((0, 0), (0, dim - vectors.shape[1])))
    return rows, (_LENGTH * vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)).astype(np.float32)
