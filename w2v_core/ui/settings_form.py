"""Widgets for the declared settings. Only what the visitor changed is kept, so the rest follows the corpus."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import streamlit as st

from w2v_core.declared import Setting
from w2v_core.errors import UserError
from w2v_core.training.settings import DEFAULT_PRESET, PRESETS, Settings, choose_settings

_CHOICE_LABELS = {"skipgram": "Skip-gram", "cbow": "CBOW"}
_STEPS = {"dim": 16, "sample": 1e-5, "lr": 0.005, "batch_size": 512}


def choice_label(value: object) -> str:
    return _CHOICE_LABELS.get(str(value), str(value))


def preset_picker() -> None:
    preset = st.segmented_control(
        "Preset",
        list(PRESETS),
        default=DEFAULT_PRESET,
        required=True,
        format_func=str.capitalize,
        key="preset",
        persist_state="session",
        on_change=_changed().clear,
        help="\n\n".join(f"**{name.capitalize()}**: {preset.help}" for name, preset in PRESETS.items()),
        width="stretch",
    )
    if preset != DEFAULT_PRESET:
        st.caption(PRESETS[preset].help)


class SettingsForm:
    def __init__(self, tokens: int, devices: Sequence[str]) -> None:
        self._tokens, self._devices = tokens, devices
        self._values = {**PRESETS[st.session_state.get("preset", DEFAULT_PRESET)].values, **_changed()}
        # One wrong value must not blank the other widgets' defaults.
        valid = {name: value for name, value in self._values.items() if self._problem({name: value}) is None}
        defaults = asdict(choose_settings(valid, tokens, devices))
        self._shown = {**defaults, "device": "auto", "engine": "auto", **self._values}

    def draw(self, names: Sequence[str], columns: int = 2) -> None:
        declared = {setting.name: setting for setting in Settings.settings()}
        for first in range(0, len(names), columns):
            for name, cell in zip(names[first : first + columns], st.columns(columns), strict=False):
                with cell:
                    self._widget(declared[name])

    def draw_all(self) -> None:
        self.draw([setting.name for setting in Settings.settings() if not setting.spec.rare])
        with st.expander("More settings"):
            self.draw([setting.name for setting in Settings.settings() if setting.spec.rare])
            st.button("Reset to the preset", on_click=_changed().clear, disabled=not _changed())

    def settings(self, only: Sequence[str] | None = None) -> Settings:
        """Raises if a value is out of range."""
        values = {name: value for name, value in self._values.items() if only is None or name in only}
        return choose_settings(values, self._tokens, self._devices)

    def _problem(self, values: dict[str, Any]) -> UserError | None:
        try:
            choose_settings(values, self._tokens, self._devices)
        except UserError as error:
            return error
        return None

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
            st.selectbox(options=spec.choices, format_func=choice_label, **common)
        else:
            # No bounds here: the browser would hold a wrong value back, and Start would train on the old one.
            step = setting.kind(_STEPS.get(setting.name, 1))
            st.number_input(step=step, format="%d" if setting.kind is int else "%g", **common)


def _changed() -> dict[str, Any]:
    changed: dict[str, Any] = st.session_state.setdefault("changed_settings", {})
    return changed
