"""Numba's cache watches only a function's own file, and would keep old code after an update to what that calls."""

import hashlib
from pathlib import Path
from types import FunctionType
from typing import TypeVar, cast

_F = TypeVar("_F")


def named_by_sources(function: _F) -> _F:
    """Numba names its cache files after the function, so this puts a digest of all the training code in that name."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    cast(FunctionType, function).__qualname__ += f"_{digest[:12]}"
    return function
