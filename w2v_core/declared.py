"""A setting is declared once. The form, the flags, the validation and the docs' table all read that declaration."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from numbers import Integral, Real
from typing import Any, Self

from w2v_core.errors import UserError, unknown_keyword


@dataclass(frozen=True)
class Spec:
    label: str
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()  # of a setting that is no enum, because stored runs may outlive a choice
    allowed: str = ""  # in words, where the choices are too many to list
    automatic: str = ""  # how the default is chosen, where it depends on the corpus or on other settings


@dataclass(frozen=True)
class Setting:
    name: str
    kind: type
    default: Any
    spec: Spec

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(choice.value for choice in self.kind) if issubclass(self.kind, StrEnum) else self.spec.choices

    @property
    def allowed(self) -> str:
        if self.kind is bool:
            return "on or off"
        if self.spec.allowed:
            return self.spec.allowed
        if self.choices:
            return " or ".join([", ".join(self.choices[:-1]), self.choices[-1]])
        if self.kind is str:
            return "a model's name"
        low, high = (f"{bound:,}" if self.kind is int else f"{bound:g}" for bound in (self.spec.low, self.spec.high))
        return f"{'a whole number' if self.kind is int else 'a number'} from {low} to {high}"

    def checked(self, value: Any) -> Any:
        if self.kind is bool:
            valid = isinstance(value, bool)
        elif issubclass(self.kind, str):
            valid = isinstance(value, str) and (value in self.choices or not self.choices)
        else:
            valid = isinstance(value, Integral if self.kind is int else Real)
            valid = valid and self.spec.low <= value <= self.spec.high
        if not valid:
            allowed = "True or False" if self.kind is bool else self.allowed
            shown = f'the text "{value}"' if isinstance(value, str) and not issubclass(self.kind, str) else value
            raise UserError(f"{self.spec.label} can't be {shown}. Choose {allowed}.")
        return self.kind(value)


def declare(default: Any, spec: Spec) -> Any:
    return dataclasses.field(default=default, metadata={"spec": spec})


@dataclass(frozen=True)
class Declared:
    """Base of the settings classes. Ranges apply to what users ask for, and not to what is stored."""

    @classmethod
    @cache
    def settings(cls) -> list[Setting]:
        return [
            Setting(field.name, field.type, field.default, field.metadata["spec"])  # type: ignore[arg-type]
            for field in dataclasses.fields(cls)
        ]

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """The same values, each of its declared type. Refuses an unknown name, and a value out of range."""
        declared = {setting.name: setting for setting in cls.settings()}
        for name in values:
            if name not in declared:
                raise unknown_keyword(name, declared)
        return {name: declared[name].checked(value) for name, value in values.items()}

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> Self:
        """From those of `values` that this class declares, checked."""
        return cls(**cls.checked({one.name: values[one.name] for one in cls.settings() if one.name in values}))
