"""The base of every answer that the lab gives."""

from collections.abc import Mapping, Sequence
from copy import copy
from enum import Enum
from inspect import get_annotations
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

_T = TypeVar("_T")
_PLAIN = frozenset({str, int, float, bool, type(None)})


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Result(dict[str, Any]):
    """Typed attributes that are also a dict's items, so that `json` and `pandas.DataFrame` take it as it is.

    It is no dataclass, because pandas would then read the fields and not the items. A subclass may name attributes
    that are `unlisted`, being too large or not JSON, and `keys` for those whose own name a dict has taken. One
    that has the default None is an item only when it has a value.
    """

    _keys: ClassVar[dict[str, str | None]]

    def __init_subclass__(cls, unlisted: Sequence[str] = (), keys: Mapping[str, str] | None = None) -> None:
        cls._keys = getattr(cls, "_keys", {}) | {
            name: None if name in unlisted or name.startswith("_") else (keys or {}).get(name, name)
            for name in get_annotations(cls)
        }

    def __init__(self, **values: Any) -> None:
        for name, key in self._keys.items():
            if values.get(name) is None and getattr(type(self), name, ...) is None:
                continue
            value = vars(self)[name] = values[name]
            if key is not None:
                self[key] = value.value if isinstance(value, Enum) else value


def own_copy(answer: _T) -> _T:
    """A copy that a caller may sort or change in any way, since an answer is often made of what the caches hold.

    Lists, dicts and arrays are copied all the way down. Private attributes stay shared: they hold models and texts.
    """
    return cast(_T, _copied(answer, {}))


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """The `copies` so far, by id, keep one thing in two places one: a sweep's `best` is still one of its rows."""
    if type(value) in _PLAIN or isinstance(value, Enum):
        return value
    if id(value) in copies:
        return copies[id(value)]
    if not isinstance(value, list | dict):
        copies[id(value)] = copy(value)
        return copies[id(value)]

    kind: Any = type(value)
    duplicate = copies[id(value)] = kind.__new__(kind)
    if isinstance(value, dict):
        duplicate.update(_copied_items(value, copies))
    else:
        duplicate.extend(_copied(item, copies) for item in value)
    if attributes := getattr(value, "__dict__", None):
        public = {name: attribute for name, attribute in attributes.items() if name[0] != "_"}
        vars(duplicate).update(attributes | _copied_items(public, copies))
    return duplicate


def _copied_items(items: dict[Any, Any], copies: dict[int, Any]) -> dict[Any, Any]:
    if _PLAIN.issuperset(map(type, items.values())):  # as in each of a map's many rows
        return items
    return {key: _copied(item, copies) for key, item in items.items()}
