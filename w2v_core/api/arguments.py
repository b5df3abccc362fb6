"""Checking what a notebook passes in."""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from numbers import Integral
from os import PathLike
from typing import Any, ParamSpec, TypeVar

from w2v_core.corpus.readers.choices import Reading
from w2v_core.errors import UserError, explained, unknown_keyword
from w2v_core.results import own_copy
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.workspace.home import Workspace

File = str | PathLike[str]
Words = str | Iterable[str]  # a list, or a text with commas or spaces between them
OnNote = Callable[[str], object]
OnProgress = Callable[[Progress], None]

_TYPES: list[tuple[tuple[object, ...], Any, str]] = [  # annotations, what they take, and its name for people
    ((str, str | None), str, "a string"),
    ((Words, Words | None), Iterable, "a list of words"),
    ((File,), str | PathLike, "a file's path"),
    ((OnNote, OnProgress), Callable, "a function"),
    ((Workspace | None,), Workspace, "w2v_core.Workspace(folder)"),
]

_P = ParamSpec("_P")
_T = TypeVar("_T")


def silent(anything: object) -> None:
    """For a caller that wants no notes or progress."""


def verb(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """A function that users call. Its answer is their own to change, and a wrong argument is a mistake like any other.

    `**settings` stands for the declared ones.
    """
    shape = signature(function)
    known = [
        name for name, one in shape.parameters.items() if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    ]
    if any(one.kind is Parameter.VAR_KEYWORD for one in shape.parameters.values()):
        known += [*Reading.__struct_fields__, *(setting.name for setting in Settings.settings())]

    @wraps(function)
    def checked(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        for name in kwargs:
            if name not in known:
                raise unknown_keyword(name, known)
        try:
            given = shape.bind(*args, **kwargs)
        except TypeError as error:
            raise UserError(f"{function.__name__}() can't be called so: {error}.") from None
        for name, value in given.arguments.items():
            given.arguments[name] = _of_its_type(shape.parameters[name], value)
        try:
            return own_copy(function(*given.args, **given.kwargs))
        except MemoryError as error:
            raise explained(error) from None

    return checked


def _of_its_type(parameter: Parameter, value: object) -> object:
    kind = parameter.annotation
    if value is None and parameter.default is None:
        return None
    if kind in (str, str | None) and isinstance(value, Integral):
        return str(value)  # a token may be a number
    for kinds, types, wanted in _TYPES:
        if kind in kinds and not isinstance(value, types):
            raise UserError(f"`{parameter.name}` can't be of type {type(value).__name__}. Give {wanted}.")
    return os.path.expanduser(value) if kind == File and isinstance(value, str | PathLike) else value


def note_unused(on_note: OnNote, where: str, **given: object) -> None:
    """Say which of these options were `given`, although they have no effect `where` the caller is."""
    for keyword, value in given.items():
        if value:
            on_note(f"`{keyword}` has no effect {where}.")


def check_count(keyword: str, value: object, low: int = 1, high: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < low or (high is not None and int(value) > high):
        allowed = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
        raise UserError(f"`{keyword}` can't be {value!r}. Choose a whole number, {allowed}.")
