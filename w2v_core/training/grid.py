"""The settings that a sweep varies, and their values as people type them."""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from math import prod
from typing import Any

from w2v_core.declared import Setting
from w2v_core.errors import UserError, unknown_keyword
from w2v_core.training.settings import Settings

MOST_CELLS = 36
Vary = Mapping[str, str | Iterable[Any]]  # each setting's values: a list, or a text such as "2, 5, 10"

_SAME_FOR_ALL = ("language", "device", "warm_start")
VARIABLE = {one.name: one for one in Settings.settings() if one.name not in _SAME_FOR_ALL}
_SWITCH = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}


def checked_grid(vary: Vary) -> dict[str, list[Any]]:
    """Numbers come in rising order."""
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= 2:
        raise UserError("A sweep varies one or two settings. Give `vary` for each, with its values.")
    grid: dict[str, list[Any]] = {}
    for name, values in vary.items():
        if (setting := _setting(str(name))).name in grid:
            raise UserError(f"{setting.spec.label} is varied twice. Give all its values together.")
        grid[setting.name] = _values(setting, values)
    if (cells := prod(map(len, grid.values()))) > MOST_CELLS:
        raise UserError(f"That makes {cells:,} combinations, and a sweep may have {MOST_CELLS}. Give fewer values.")
    return grid


def cells_of(grid: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def shown(value: object) -> str:
    """As it could be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def label_of(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={shown(value)}" for name, value in values.items()) or "default"


def _setting(name: str) -> Setting:
    name = re.sub(r"[- ]", "_", name.strip().lstrip("-").lower())
    if name in _SAME_FOR_ALL:
        raise UserError(f"A sweep can't vary `{name}`. Train a run for each value, and see them in the table of runs.")
    if name not in VARIABLE:
        raise UserError(unknown_keyword(name, VARIABLE).message.replace("keyword", "setting").replace("`", '"'))
    return VARIABLE[name]


def _values(setting: Setting, values: str | Iterable[Any]) -> list[Any]:
    if isinstance(values, str):
        parts = re.split(r"[;\s]+" if ";" in values else r"[,\s]+", values.strip("[]() \n"))
        values = [_parsed(setting, part) for part in parts[: 10 * MOST_CELLS] if part]
    distinct = list(dict.fromkeys(map(setting.checked, values if isinstance(values, Iterable) else [values])))
    if len(distinct) < 2:
        raise UserError(f"{setting.spec.label} needs at least two different values. Put commas between them.")
    return sorted(distinct) if setting.kind in (int, float) else distinct


def _parsed(setting: Setting, text: str) -> Any:
    """What isn't of the setting's kind is left as text, which its check then refuses."""
    plain = text.strip("\"'").lower()
    if setting.kind is bool:
        return _SWITCH.get(plain, text)
    if setting.choices:
        return next((one for one in setting.choices if one.replace("-", "") == plain.replace("-", "")), text)
    if re.match(r"0\d", plain):
        raise UserError(
            f'"{text[:20]}" looks like the end of a number with a comma in it. '
            "Commas go between values: write 0.05 and 1000."
        )
    try:
        number = float(plain.replace(",", ".") if setting.kind is float else plain)
    except ValueError:
        return text[:40]
    return int(number) if setting.kind is int and number.is_integer() else number
