"""Every download: the file is made after the click, and handed only to the visitor who asked for it.

Streamlit's own button would serve what the page held before the last edit, and to anyone who has its address.
"""

import secrets
import threading
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from w2v_core.api import Workspace
from w2v_core.locations import PublicUrl
from w2v_core.ui import keys, state
from w2v_core.ui.actions import button, once
from w2v_core.ui.text import errors_shown

_KEPT_SECONDS = 30  # the browser asks at once, and some ask twice
_LATEST = "latest_download"
_FETCH = """
export default function ({ data: href }) {
  window.w2vFetched ??= new Set()
  if (window.w2vFetched.has(href)) return
  window.w2vFetched.add(href)
  Object.assign(document.createElement("a"), { href, download: "" }).click()
}
"""


class File(NamedTuple):
    name: str
    content: bytes
    owner: Workspace


waiting: dict[str, File] = {}  # by ticket


def download_button(label: str, name: str, make: Callable[[], bytes | str], target: str = "", **options: Any) -> None:
    """`name` is the file's. The `target` and the `options` are those of `actions.button`."""
    if button(label, f"{name} {target}", **({"icon": ":material/download:"} | options)):
        with errors_shown(), st.spinner("Making the file"):
            send(name, make, target)
    fetch_latest(name, target)


def send(name: str, make: Callable[[], bytes | str], target: str = "") -> None:
    """Make a file, once for a double click. `fetch_latest` then has the browser fetch it."""
    owner = state.workspace()

    def offer() -> str:
        content, ticket = make(), secrets.token_hex(16)
        waiting[ticket] = File(name, content.encode(errors="replace") if isinstance(content, str) else content, owner)
        expiry = threading.Timer(_KEPT_SECONDS, waiting.pop, [ticket])
        expiry.daemon = True
        expiry.start()
        return ticket

    st.session_state[_LATEST] = name, target, once(f"send {name} {target} {state.query()}", offer)


def fetch_latest(name: str, target: str = "") -> None:
    """This stays on the page for a while: the page may run again before the browser has drawn it."""
    latest_name, latest_target, ticket = st.session_state.get(_LATEST, (None, None, None))
    if (latest_name, latest_target) == (name, target) and ticket in waiting:
        fetcher = st.components.v2.component("w2v_download", js=_FETCH)
        with st.container(key=keys.box("download")):
            fetcher(data=_path(ticket), key=keys.unique("download", ticket))


def route() -> Route:
    return Route(_path("{ticket}"), _serve)


def _serve(request: Request) -> Response:
    file = waiting.get(request.path_params["ticket"])
    if file is None or file.owner != state.workspace_of(request.cookies):
        return PlainTextResponse("This download has ended. Press its button again.", 404)
    headers = {
        "Content-Disposition": f"attachment; filename*=utf-8''{quote(file.name, safe='')}",
        "Content-Encoding": "identity",  # or the server would spend seconds compressing vectors and zips
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(file.content, headers=headers, media_type="application/octet-stream")


def _path(ticket: str) -> str:
    return f"{PublicUrl.current().base}/download/{ticket}"
