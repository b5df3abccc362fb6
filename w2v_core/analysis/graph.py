"""The nearest neighbours of many vectors at once, exactly."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

_ROWS_AT_ONCE = 128
_GROUP = 16  # columns


class Graph(NamedTuple):
    """A list for each row, nearest first. One that is short ends in cosines of minus infinity."""

    rows: NDArray[np.int32]
    cosines: NDArray[np.float32]

    def first(self, k: int) -> "Graph":
        return Graph(np.ascontiguousarray(self.rows[:, :k]), np.ascontiguousarray(self.cosines[:, :k]))


def nearest_rows(
    unit: NDArray[np.float32],
    k: int,
    asked: NDArray[np.intp] | None = None,
    among: NDArray[np.intp] | None = None,
    limits: NDArray[np.intp] | None = None,
) -> Graph:
    """For each row that is `asked`, the `k` nearest others `among` some; by default, all among all.

    `among` is in rising order. With `limits`, each takes only so many of the first of those.
    """
    asked, among = (np.arange(len(unit)) if rows is None else rows for rows in (asked, among))
    reach = np.full(len(asked), len(among)) if limits is None else limits
    pool = np.pad(unit[among], ((0, (k + 1) * _GROUP), (0, 0)))
    own = np.full(len(unit), -1)
    own[among] = np.arange(len(among))
    rows, cosines = np.zeros((len(asked), k), np.int32), np.zeros((len(asked), k), np.float32)

    def fill(some: NDArray[np.intp]) -> None:
        width = max(k, -(-reach[some].max() // _GROUP)) * _GROUP
        products, itself, first = unit[asked[some]] @ pool[:width].T, own[asked[some]], reach[some].min()
        products[:, first:][np.arange(first, width) >= reach[some, None]] = -np.inf
        there = (itself >= 0) & (itself < width)
        products[there, itself[there]] = -np.inf
        places, cosines[some] = _highest(products, k)
        rows[some] = among.take(places, mode="clip") if len(among) else 0

    order = reach.argsort(kind="stable")
    blocks = [order[start : start + _ROWS_AT_ONCE] for start in range(0, len(order), _ROWS_AT_ONCE)]
    # The threads that BLAS would have used share the choosing too, which takes as long as the products.
    threads = max((one["num_threads"] for one in _blas().info()), default=1)
    # With one, another caller may hold the limit. To set it again would put back that 1 for good, on leaving last.
    with _blas().limit(limits=1) if threads > 1 else nullcontext(), ThreadPoolExecutor(threads) as workers:
        list(workers.map(fill, blocks))
    return Graph(rows, cosines)


def _highest(products: NDArray[np.float32], k: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The k highest of a row lie in the k groups of columns with the highest peaks, so only those are searched."""
    peaks, each = products.reshape(len(products), _GROUP, -1).max(1), np.arange(len(products))[:, None]
    groups = np.argpartition(peaks, -k)[:, -k:]
    places = np.sort((groups[:, :, None] + peaks.shape[1] * np.arange(_GROUP)).reshape(len(products), -1))
    places = places[each, np.sort(np.argpartition(products[each, places], -k)[:, -k:])]
    places = places[each, np.argsort(-products[each, places], kind="stable")]
    return places, products[each, places]


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
