"""A setting is declared once. The form, the flags, the validation and the docs' table all read that declaration."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

from w2v_core.errors import UserError


@dataclass(frozen=True)
class Spec:
    label: str
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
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
    def allowed(self) -> str:
        if self.kind is bool:
            return "on or off"
        if self.spec.choices:
            return " or ".join([", ".join(self.spec.choices[:-1]), self.spec.choices[-1]])
        if self.kind is str:
            return "a model's name"
        low, high = (f"{bound:,}" if self.kind is int else f"{bound:g}" for bound in (self.spec.low, self.spec.high))
        return f"{'a whole number' if self.kind is int else 'a number'} from {low} to {high}"

    def checked(self, value: Any) -> Any:
        if self.kind is bool:
            valid = isinstance(value, bool)
        elif self.kind is str:
            valid = value in self.spec.choices if self.spec.choices else isinstance(value, str)
        else:
            valid = isinstance(value, Integral if self.kind is int else Real)
            valid = valid and self.spec.low <= value <= self.spec.high
        if not valid:
            raise UserError(f"{self.spec.label} can't be {value}. Choose {self.allowed}.")
        return self.kind(value)


def declare(default: Any, spec: Spec) -> Any:
    return dataclasses.field(default=default, metadata={"spec": spec})


@dataclass(frozen=True)
class Declared:
    """Base of the settings classes: an instance that exists is within range."""

    @classmethod
    def settings(cls) -> list[Setting]:
        return [
            Setting(field.name, field.type, field.default, field.metadata["spec"])  # type: ignore[arg-type]
            for field in dataclasses.fields(cls)
        ]

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> Self:
        """From those of `values` that this class declares."""
        return cls(**{setting.name: values[setting.name] for setting in cls.settings() if setting.name in values})

    def __post_init__(self) -> None:
        for setting in self.settings():
            object.__setattr__(self, setting.name, setting.checked(getattr(self, setting.name)))
