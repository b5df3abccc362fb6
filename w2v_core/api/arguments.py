"""Checking what a notebook passes in."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from numbers import Integral
from os import PathLike
from typing import ParamSpec, TypeVar

from w2v_core.errors import UserError, unknown_keyword
from w2v_core.training.settings import Settings

File = str | PathLike[str]
OnNote = Callable[[str], object]

_P = ParamSpec("_P")
_T = TypeVar("_T")


def silent(anything: object) -> None:
    """For a caller that wants no notes or progress."""


def verb(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """A wrong or missing argument is a user's mistake like any other. `**settings` stands for the declared ones."""
    shape = signature(function)
    known = [
        name for name, one in shape.parameters.items() if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    ]
    if any(one.kind is Parameter.VAR_KEYWORD for one in shape.parameters.values()):
        known += [setting.name for setting in Settings.settings()]

    @wraps(function)
    def checked(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        for name in kwargs:
            if name not in known:
                raise unknown_keyword(name, known)
        try:
            shape.bind(*args, **kwargs)
        except TypeError as error:
            raise UserError(f"{function.__name__}() can't be called so: {error}.") from None
        return function(*args, **kwargs)

    return checked


def check_count(keyword: str, value: object, low: int = 1, high: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < low or (high is not None and int(value) > high):
        allowed = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
        raise UserError(f"`{keyword}` can't be {value!r}. Choose a whole number, {allowed}.")
