"""What is slow to open or compute is kept for the whole process: for every visitor, and for a notebook's next cell.

Each result is kept with the folders that it was made from: those of its arguments, and those of any remembered
results that went into it. An argument tells its folders by an attribute `folders`. So deleting a model or a text
forgets what came from that, and nothing of anyone else's.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache, cached

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _Kept(NamedTuple):
    result: Any
    folders: set[Path]


_caches: list[tuple[LRUCache[Any, _Kept], threading.Condition]] = []
_folders_in_use: ContextVar[set[Path] | None] = ContextVar("folders_in_use", default=None)  # by the result being made


def remembered(size: int, key: Callable[..., Any]) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """Keeps the last `size` results. Callers that want the same one at once wait for the first of them."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        cache, lock = LRUCache[Any, _Kept](size), threading.Condition()
        _caches.append((cache, lock))

        @cached(cache, key, condition=lock)
        def make(*args: Any, **kwargs: Any) -> _Kept:
            folders = _folders_of([args, kwargs])
            token = _folders_in_use.set(folders)
            try:
                return _Kept(function(*args, **kwargs), folders)
            finally:
                _folders_in_use.reset(token)

        @wraps(function)
        def recall(*args: _P.args, **kwargs: _P.kwargs) -> _T:
            kept = make(*args, **kwargs)
            if (callers_folders := _folders_in_use.get()) is not None:
                callers_folders.update(kept.folders)
            result: _T = kept.result
            return result

        return recall

    return decorate


def forget(*folders: Path) -> None:
    """Forget what came from these folders, before they are deleted or moved.

    A file that is mapped keeps its room on the disk, and Windows refuses to remove it.
    """
    for cache, lock in _caches:
        with lock:
            for key, kept in list(cache.items()):
                if any(used.is_relative_to(folder) for used in kept.folders for folder in folders):
                    del cache[key]


def forget_all() -> None:
    for cache, lock in _caches:
        with lock:
            cache.clear()


def _folders_of(value: object) -> set[Path]:
    if isinstance(value, Path):
        return {value}
    if hasattr(value, "folders"):
        return set(value.folders)
    if isinstance(value, dict):
        return _folders_of(list(value.values()))
    if isinstance(value, list | tuple):
        return {folder for item in value for folder in _folders_of(item)}
    return set()
