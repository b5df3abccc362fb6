"""Widgets for the declared settings. Only what the visitor changed is kept, so the rest follows the text.

A browser sends every widget's value with each click, including those that a slower answer is about to change. So no
value is ever pushed into a widget, where the old one would then look like a choice: a new widget takes its place.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

import streamlit as st

from w2v_core import api
from w2v_core.api import DECLARED, DEFAULT_PRESET, PRESETS, Part, Setting, TextInfo
from w2v_core.ui import state
from w2v_core.ui.actions import button
from w2v_core.ui.text import literal

_COMMON = ["architecture", "dim", "window", "negatives", "epochs", "lr", "min_count", "sample"]  # the rest fold away
_CHOICE_LABELS = {
    "skipgram": "Skip-gram",
    "cbow": "CBOW",
    "words": "Words",
    "as-is": "As-is",
    "letters": "Letters only",
} | api.LANGUAGES
_STEPS = {
    "spelling": 0.5,
    "dim": 16,
    "sample": 1e-5,
    "lr": 0.005,
    "batch_size": 512,
    "window_decay": 0.5,
    "noise_exponent": 0.05,
}
_LARGEST = 2**53 - 1  # that a browser can hold


@dataclass
class _Box:
    key: str
    value: Any  # that its widget holds, as far as is known here


@dataclass
class _Form:
    preset: str
    changed: dict[str, Any]
    boxes: dict[str, _Box] = field(default_factory=dict)


def value_label(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else _CHOICE_LABELS.get(str(value), str(value) or "none")


def chosen_values() -> dict[str, Any]:
    """The preset and the visitor's changes, with what the browser has just sent. Not yet checked."""
    form = _form()
    if (preset := st.session_state.get("preset") or form.preset) != form.preset:
        set_by_preset = {*PRESETS[preset].values, *PRESETS[preset].factors}
        form.changed = {name: value for name, value in form.changed.items() if name not in set_by_preset}
        form.preset = preset
    for name, box in list(form.boxes.items()):
        if (sent := st.session_state.get(box.key, box.value)) != box.value:
            box.value = form.changed[name] = sent
            if sent is None:  # an emptied box goes back to its default
                del form.changed[name]
    return {"preset": form.preset, **form.changed}


def preset_picker() -> None:
    st.session_state.setdefault("preset", chosen_values()["preset"])
    st.segmented_control(
        "Preset",
        list(PRESETS),
        required=True,
        format_func=str.capitalize,
        key="preset",
        help="\n\n".join(f"**{name.capitalize()}**: {preset.help}" for name, preset in PRESETS.items()),
        width="stretch",
        wrap=True,
    )
    if (preset := chosen_values()["preset"]) != DEFAULT_PRESET:
        st.caption(PRESETS[preset].help)


def change(**values: Any) -> None:
    """None puts a setting back to its default. Call this before the form is made."""
    form = _form()
    form.changed = {name: value for name, value in (form.changed | values).items() if value is not None}
    form.boxes = {name: box for name, box in form.boxes.items() if name not in values}


class SettingsForm:
    def __init__(
        self, text: TextInfo, column: str, part: Part | None, devices: api.Devices, models: Sequence[str] = ()
    ) -> None:
        """`models` are those that a warm start may name."""
        self.values = values = chosen_values()
        self._models = list(dict.fromkeys(["", *models, values.get("warm_start", "")]))
        automatic = asdict(api.automatic_settings(text, column, part, values, devices))
        engine = PRESETS[values["preset"]].values.get("engine", "auto")
        self.swept: Collection[str] = ()  # a sweep has its own values for these
        self._shown = {**automatic, "device": "auto", "engine": engine, **values}
        for name in DECLARED:
            state.in_url(name, str(values[name]) if name in values else None, also="settings_form")
        state.keep_settings(values)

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

    def draw_changes(self) -> None:
        """They outlast a visit, and some are folded away, so they are said."""
        changed = {name: value for name, value in self.values.items() if name != "preset"}
        if changed:
            listed = ", ".join(f"{DECLARED[name].spec.label.lower()} {value_label(x)}" for name, x in changed.items())
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(literal(f"Changed from the preset: {listed}."))
                button("Reset", type="tertiary", icon=":material/undo:", on_click=_reset)

    def _widget(self, setting: Setting) -> None:
        form, spec = _form(), setting.spec
        shown: Any = str(self._shown[setting.name]) if setting.choices else self._shown[setting.name]
        if (box := form.boxes.get(setting.name)) is None or box.value != shown:
            made = st.session_state["boxes_made"] = st.session_state.get("boxes_made", 0) + 1
            box = form.boxes[setting.name] = _Box(f"setting_{setting.name}_{made}", shown)

        common: dict[str, Any] = {"label": spec.label, "key": box.key, "help": spec.help}
        common["disabled"] = setting.name in self.swept
        if setting.kind is bool:
            st.toggle(value=shown, **common)
        elif setting.choices:
            st.selectbox(options=setting.choices, index=setting.choices.index(shown), format_func=value_label, **common)
        elif setting.kind is str:
            index = self._models.index(shown)
            st.selectbox(options=self._models, index=index, format_func=lambda name: name or "(none)", **common)
        else:
            # No bounds here: the browser would hold a wrong value back, and Start would train on the old one.
            step = setting.kind(_STEPS.get(setting.name, 1))
            st.number_input(value=shown, step=step, format="%d" if setting.kind is int else "%g", **common)


def _reset() -> None:
    form = _form()
    form.changed, form.boxes = {}, {}


def _form() -> _Form:
    """At the start of a session: as a link to this page has it, or else as it was last left."""
    if "settings_form" not in st.session_state:
        given = st.query_params.to_dict() if "preset" in st.query_params else state.choices().settings
        values = {}
        for name in filter(DECLARED.__contains__, given):
            with suppress(ValueError):
                values[name] = _parsed(DECLARED[name], str(given[name]))
        st.session_state["settings_form"] = _Form(values.pop("preset", DEFAULT_PRESET), values)
    form: _Form = st.session_state["settings_form"]
    return form


def _parsed(setting: Setting, text: str) -> Any:
    """Whatever its widget can show. A number out of range is explained later, as a typed one is."""
    if setting.kind is bool:
        return text.lower() == "true"
    if setting.kind in (int, float):
        if not abs(number := setting.kind(text)) <= _LARGEST:
            raise ValueError(text)
        return number
    if setting.choices and text not in setting.choices:
        raise ValueError(text)
    return text
