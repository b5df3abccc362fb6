"""Widgets for the declared settings. Only what the visitor changed is kept, so the rest follows the corpus."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.declared import Setting
from w2v_core.errors import UserError
from w2v_core.training.defaults import choose_settings
from w2v_core.training.presets import DEFAULT_PRESET, PRESETS
from w2v_core.training.settings import Settings

DECLARED = {setting.name: setting for setting in Settings.settings()}
_COMMON = ["architecture", "dim", "window", "negatives", "epochs", "lr", "min_count", "sample"]  # the rest fold away
_CHOICE_LABELS = {"skipgram": "Skip-gram", "cbow": "CBOW"}
_STEPS = {"dim": 16, "sample": 1e-5, "lr": 0.005, "batch_size": 512, "window_decay": 0.5, "noise_exponent": 0.05}


def value_label(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else _CHOICE_LABELS.get(str(value), str(value) or "none")


def chosen_values() -> dict[str, Any]:
    """The preset and the visitor's changes. Not yet checked."""
    return {"preset": st.session_state.get("preset", DEFAULT_PRESET), **_changed()}


def preset_picker() -> None:
    st.segmented_control(
        "Preset",
        list(PRESETS),
        default=DEFAULT_PRESET,
        required=True,
        format_func=str.capitalize,
        key="preset",
        persist_state="session",
        on_change=_follow_preset,
        help="\n\n".join(f"**{name.capitalize()}**: {preset.help}" for name, preset in PRESETS.items()),
        width="stretch",
    )


class SettingsForm:
    def __init__(self, corpus: Corpus, devices: Sequence[str], models: Sequence[str] | None = None) -> None:
        """`models` are those that a warm start may name, for a form that offers one."""
        self._corpus, self._devices, self._models = corpus, devices, ["", *(models or ())]
        if models is not None and _changed().get("warm_start", "") not in self._models:
            del _changed()["warm_start"]  # that model was deleted
        self._values = chosen_values()
        valid: dict[str, Any] = {}  # one wrong value must not blank the other widgets' defaults
        for name, value in self._values.items():
            if self._works({**valid, name: value}):
                valid[name] = value
        defaults = asdict(choose_settings(valid, corpus, devices))
        preset = PRESETS[self._values["preset"]]
        self._shown = {**defaults, "device": "auto", "engine": preset.values.get("engine", "auto"), **self._values}

    def draw(self, names: Sequence[str], columns: int) -> None:
        for first in range(0, len(names), columns):
            row = names[first : first + columns]
            for name, cell in zip(row, st.columns(len(row), vertical_alignment="bottom"), strict=True):
                with cell:
                    self._widget(DECLARED[name])

    def draw_common(self) -> None:
        self.draw(_COMMON, columns=3)

    def draw_rest(self) -> None:
        rest = [name for name in DECLARED if name not in ("preset", *_COMMON)]
        self.draw([name for name in rest if DECLARED[name].kind is not bool], columns=2)
        self.draw([name for name in rest if DECLARED[name].kind is bool], columns=1)
        st.button("Reset all settings", on_click=_changed().clear, disabled=not _changed())

    def settings(self, only: Sequence[str] | None = None) -> Settings:
        """Raises if a value is out of range."""
        values = {name: value for name, value in self._values.items() if only is None or name in ("preset", *only)}
        return choose_settings(values, self._corpus, self._devices)

    def _works(self, values: dict[str, Any]) -> bool:
        try:
            choose_settings(values, self._corpus, self._devices)
        except UserError:
            return False
        return True

    def _widget(self, setting: Setting) -> None:
        key, spec = f"setting_{setting.name}", setting.spec
        st.session_state[key] = self._shown[setting.name]

        def keep() -> None:
            if st.session_state[key] is None:  # an emptied box goes back to its default
                _changed().pop(setting.name, None)
            else:
                _changed()[setting.name] = st.session_state[key]

        common: dict[str, Any] = {"label": spec.label, "key": key, "help": spec.help, "on_change": keep}
        if setting.kind is bool:
            st.toggle(**common)
        elif spec.choices:
            st.selectbox(options=spec.choices, format_func=value_label, **common)
        elif setting.kind is str:
            st.selectbox(options=self._models, format_func=lambda name: name or "(none)", **common)
        else:
            # No bounds here: the browser would hold a wrong value back, and Start would train on the old one.
            step = setting.kind(_STEPS.get(setting.name, 1))
            st.number_input(step=step, format="%d" if setting.kind is int else "%g", **common)


def _follow_preset() -> None:
    """Drop the changes to whatever presets set. Others, such as the cleaning or the device, stay."""
    for preset in PRESETS.values():
        for name in (*preset.values, *preset.factors):
            _changed().pop(name, None)


def _changed() -> dict[str, Any]:
    changed: dict[str, Any] = st.session_state.setdefault("changed_settings", {})
    return changed
