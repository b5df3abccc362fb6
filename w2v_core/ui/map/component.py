"""The viewer of large maps, which runs in the browser: in a page, or alone in one HTML file."""

import json
import re
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from w2v_core.ui import keys
from w2v_core.ui.map.scenes import Scene

_FOLDER = Path(__file__).parent / "viewer"
_ALONE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,">
<style>{style}
body {{ margin: 0 }}
@media (prefers-color-scheme: dark) {{ body {{ --st-background-color: #0e1117; --st-text-color: #fafafa }} }}</style>
<body>{markup}<script type="application/json">{scene}</script>
<script type="module">{script}
mount({{ parentElement: document.body, data: new TextEncoder().encode(document.scripts[0].text) }})</script>"""


def show(scene: Scene, act: Callable[[dict[str, Any]], object]) -> None:
    """`act` gets what the viewer asks of the server, before the script runs."""
    key = keys.unique("map", "viewer")

    def asked() -> None:
        if isinstance(request := st.session_state[key].request, dict):
            act(request)

    # Declared at each use: a component belongs to the running server, and this module may outlive one.
    viewer = st.components.v2.component("w2v_map", html=_read("viewer.html"), css=_read("viewer.css"), js=_script())
    # As bytes: to look through a dict for tables, Streamlit would first load pandas.
    viewer(data=json.dumps(scene).encode(), key=key, on_request_change=asked)


def page_alone(scene: Scene) -> str:
    data = json.dumps(scene | {"place": "alone", "actions": {}, "asked": None}, ensure_ascii=False)
    return _ALONE.format(
        title=escape(scene["title"]),
        style=_read("viewer.css"),
        markup=_read("viewer.html"),
        scene=data.replace("<", "\\u003c"),  # or a word could end the script
        script=_script(),
    )


@cache
def _script() -> str:
    """The modules as one. They share a scope, so their imports of each other go."""
    return re.sub(r"(?m)^import .*$", "", "\n".join(_read(path.name) for path in sorted(_FOLDER.glob("*.js"))))


@cache
def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
