"""What is slow to open or compute is kept for the whole process: for every visitor, and for a notebook's next cell."""

import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached

_P = ParamSpec("_P")
_T = TypeVar("_T")

_clearers: list[Callable[[], None]] = []


def remembered(size: int, key: Callable[..., Any]) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Keeps the last `size` results. Callers that want the same one at once wait for the first of them."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        wrapped = cached(LRUCache(size), key, condition=threading.Condition())(function)
        _clearers.append(wrapped.cache_clear)
        return cast(Callable[_P, _T], wrapped)

    return decorate


def forget_all() -> None:
    """Before a deletion: a file that is mapped keeps its room on the disk, and Windows refuses to remove it."""
    for clear in _clearers:
        clear()
