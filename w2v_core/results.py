"""The base of every answer that the lab gives."""

from collections.abc import Mapping, Sequence
from enum import Enum
from inspect import get_annotations
from typing import Any, ClassVar, dataclass_transform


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
