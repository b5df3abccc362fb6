"""What the visitor has chosen. A choice follows them from page to page, and the URL restores it, also on Back."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from w2v_core import api
from w2v_core.api import Choice, Choices, Classroom, Workspace
from w2v_core.errors import UserError
from w2v_core.locations import app_folder

MAX_LINE = 500
MAX_PASTED = 50_000
MAX_IN_URL = 1000
OPEN_DIALOG = "open_dialog"  # in the session; see `dialogs`
NEW_RUN = {"runs": "watch", "form": "open"}  # the choices that show Train's form
_NEXT_CHOICES = "next_choices"
_LARGEST = 1e300


def workspace() -> Workspace:
    """In a classroom, the visitor's own."""
    if (own := workspace_of(st.context.cookies)) is None:
        raise UserError("You have not given the access code. Reload the page to give it.")
    return own


def workspace_of(cookies: Mapping[str, str]) -> Workspace | None:
    if (classroom := Classroom.current()) is None:
        return Workspace.default()
    return classroom.workspace_for(classroom.cookie_among(cookies))


def enter(name: str) -> None:
    """Before a page runs. After Back, Forward or a link, the URL's choices come before the session's."""
    came_from = st.session_state.get("page_name", name)
    st.session_state["page_name"] = name
    if (context := get_script_run_ctx()) and context.is_history_navigation:
        st.session_state.pop(OPEN_DIALOG, None)
        for (where, key), holders in _written().items():
            for holder in holders if where == name or key in st.query_params else ():
                st.session_state.pop(holder, None)
    elif came_from != name:
        st.session_state.pop(OPEN_DIALOG, None)
        for key in st.query_params:
            st.session_state.pop(key, None)
    st.session_state.update(st.session_state.get(_NEXT_CHOICES, {}))
    st.session_state.pop(_NEXT_CHOICES, None)  # only now: a second click may cut this run short at any line


def page_name() -> str:
    return str(st.session_state.get("page_name", ""))


def query() -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _written() -> dict[tuple[str, str], tuple[str, ...]]:
    """For each page and each key that it has had in its URL: the session's keys that hold that choice."""
    written: dict[tuple[str, str], tuple[str, ...]] = st.session_state.setdefault("written", {})
    return written


def page(name: str) -> Path:
    return app_folder() / "pages" / f"{name}.py"


def link(name: str, label: str, choices: Mapping[str, str] | None = None) -> None:
    """A link to a page, with some of its choices made."""
    st.page_link(page(name), label=f":primary[**{label}** :material/arrow_forward:]", icon="", query_params=choices)


def go_to(name: str, **choices: object) -> NoReturn:
    """Open a page with some of its choices made."""
    st.session_state.pop(OPEN_DIALOG, None)
    choose_for_next_run(**choices)
    st.switch_page(page(name))


def choose_for_next_run(**choices: object) -> None:
    """Unlike `remember`, this is safe at any time. Streamlit fails if a widget's value is set once it is drawn."""
    st.session_state[_NEXT_CHOICES] = st.session_state.get(_NEXT_CHOICES, {}) | choices


def remembered(key: str) -> str | None:
    value: str | None = st.session_state.get(key, st.query_params.get(key))
    return value


def remember(key: str, value: str) -> None:
    """Call this before the widget with that key is drawn, or from a callback."""
    st.session_state[key] = value


def forget(*keys: str) -> None:
    for key in keys:
        st.session_state.pop(key, None)
        st.query_params.pop(key, None)


def choices() -> Choices:
    """Those that outlast a session, as this one has them."""
    if "choices" not in st.session_state:
        st.session_state["choices"] = api.load_choices(workspace())
    kept: Choices = st.session_state["choices"]
    return kept


def restore_choices() -> None:
    """Once in a session, before their widgets are drawn. A link comes first."""
    if not st.session_state.get("choices_restored"):
        for key, value in choices().text.items():
            if key not in st.session_state and key not in st.query_params:
                st.session_state[key] = value
        st.session_state["choices_restored"] = True


def keep(*keys: str) -> None:
    """Make these widgets' values outlast a reload, on whichever page that is."""
    if changed := {key: value for key in keys if (value := st.session_state[key]) != choices().text.get(key)}:
        choices().text.update(changed)
        _save(lambda stored: stored.text.update(changed))


def keep_settings(values: dict[str, Choice]) -> None:
    if values != choices().settings:
        choices().settings = values
        _save(lambda stored: setattr(stored, "settings", values))


def _save(change: Callable[[Choices], None]) -> None:
    """Only what has changed here: another tab may have changed the rest."""
    change(stored := api.load_choices(workspace()))
    api.save_choices(workspace(), stored)


def in_url(key: str, value: str | list[str] | None, also: str = "") -> None:
    """None takes it out. The session holds it under the same `key`, and perhaps `also` under another."""
    _written()[page_name(), key] = key, also or key
    if value is None or value == []:
        st.query_params.pop(key, None)
    elif isinstance(value, list):
        if st.query_params.get_all(key) != value:
            st.query_params[key] = value
    elif st.query_params.get(key, "") != value:
        st.query_params[key] = value


def select(label: str, key: str, options: Mapping[str, str], default: str | None = None, also: str = "") -> str:
    """A choice among `options`, which maps each value to its label.

    Streamlit's own `bind` leaves a default out of the URL. These defaults change as models are added, so a link
    would open on something else.
    """
    wanted = remembered(key)
    remember(key, wanted if wanted is not None and wanted in options else default or next(iter(options)))
    value = st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        key=key,
        persist_state="session",
    )
    in_url(key, value, also)
    return value


def view(key: str, options: Mapping[str, str], label: str = "View", on_change: Callable[[], None] | None = None) -> str:
    """One of a page's views. Unlike with tabs, only the chosen one is computed."""
    wanted = remembered(key)
    remember(key, wanted if wanted is not None and wanted in options else next(iter(options)))
    value = st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        key=key,
        on_change=on_change,
        persist_state="session",
        label_visibility="collapsed",
        size="large",
        wrap=True,
    )
    return _shown_in_url(key, value or next(iter(options)))


def number(label: str, key: str, default: float) -> float:
    try:
        wanted = float(st.session_state.get(key, st.query_params.get(key, default)))
    except ValueError:
        wanted = default
    st.session_state[key] = wanted if abs(wanted) < _LARGEST else default
    value = float(st.number_input(label, step=1.0, format="%.15g", key=key, persist_state="session"))
    in_url(key, f"{value:.15g}")
    return value


def several(label: str, key: str, offered: list[str], help: str) -> list[str]:
    """Some of those `offered`, or others that are typed."""
    st.session_state[key] = list(st.session_state.get(key, st.query_params.get_all(key)))
    values: list[str] = st.multiselect(
        label, offered, help=help, accept_new_options=True, key=key, persist_state="session"
    )
    in_url(key, values)
    return values


def some(label: str, key: str, offered: list[str], most: int, default: Sequence[str] = ()) -> list[str]:
    """Only of those `offered`."""
    wanted = st.session_state.get(key, st.query_params.get_all(key) or default)
    st.session_state[key] = [one for one in wanted if one in offered][:most]
    values: list[str] = st.multiselect(
        label, offered, key=key, max_selections=most, placeholder="None", persist_state="session"
    )
    in_url(key, None if values == list(default) else values or [""])
    return values


def page_of(subject: object, pages: int) -> int:
    """For a pagination with the key "page". A link has its own page; another subject starts at the first."""
    same = st.session_state.setdefault("paged", subject) == subject
    wanted = str(remembered("page"))[:12]
    page = min(pages, max(1, int(wanted))) if same and wanted.isdecimal() else 1
    st.session_state["paged"] = subject
    if st.session_state.get("page", 1) != page:  # Streamlit logs a warning when it is set
        st.session_state["page"] = page
    in_url("page", str(page) if page > 1 else None, also="paged")
    return page


def typed_lines(label: str, key: str, default: str, height: int = 68, **options: Any) -> str:
    """A longer text. It stays out of the URL while it is the default, or too long for one."""
    wanted = remembered(key)
    remember(key, default if wanted is None else wanted)
    value = st.text_area(label, key=key, height=height, persist_state="session", **options) or ""
    in_url(key, None if value == default or len(value) > MAX_IN_URL else value)
    if len(value) > MAX_IN_URL:  # Back must not forget what no URL could bring back
        del _written()[page_name(), key]
    return _within(MAX_PASTED, label, value)


def typed(label: str, key: str, default: str = "", placeholder: str | None = None, **options: Any) -> str:
    wanted = remembered(key)
    remember(key, default if wanted is None else wanted)
    value = st.text_input(label, key=key, placeholder=placeholder, persist_state="session", **options)
    return _shown_in_url(key, _within(MAX_LINE, label, value))


def _within(most: int, label: str, value: str) -> str:
    if len(value) > most:
        raise UserError(f'"{label}" holds {len(value):,} characters. Use at most {most:,}.')
    return value


def _shown_in_url(key: str, value: str) -> str:
    in_url(key, value)
    return value
