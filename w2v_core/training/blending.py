"""Several tables of vectors for the same words, made into one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]  # (words, dim)

_EVENING = 0.1  # the power of its variance by which a direction is divided; 0.5 would make them all equal


def unit(table: Table) -> Table:
    scaled: Table = table / np.linalg.norm(table, axis=-1, keepdims=True).clip(1e-12)
    return scaled


def centred(table: Table) -> Table:
    """Unit vectors, less the direction that they all share."""
    table = unit(table)
    return unit(table - table.mean(0))


def blended(tables: Sequence[Table], weights: Sequence[float]) -> Table:
    """The main directions of the tables side by side. What they agree on is kept, and each one's own luck is not.

    The result has the first table's shape, and is turned to lie as near to it as it can, so that a replay runs on.
    """
    first = centred(tables[0])
    joined = np.hstack([np.float32(weight) * centred(table) for table, weight in zip(tables, weights, strict=True)])
    variances, axes = np.linalg.eigh((joined.T @ joined).astype(np.float64))
    variances, axes = variances[-first.shape[1] :], axes[:, -first.shape[1] :]
    main = joined @ (axes / variances.clip(1e-6) ** _EVENING).astype(np.float32)
    left, _, right = np.linalg.svd((main.T @ first).astype(np.float64))
    return unit(main @ (left @ right).astype(np.float32))
