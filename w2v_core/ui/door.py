"""In a classroom, nothing reaches Streamlit from a browser that has not given the access code."""

import time
from html import escape
from urllib.parse import parse_qs

from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from w2v_core.errors import UserError
from w2v_core.workspace.classroom import COOKIE, Classroom

_JOIN = "/join"
_LONGEST_FORM = 1000  # bytes
_TRIES = 30  # wrong codes from one address in a minute; a class may share one
_COOKIE_SECONDS = 180 * 24 * 3600
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Word2Vec Lab</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<form method="post" style="font: 1.3rem system-ui; width: 20rem; margin: 20vh auto">
<h1>Word2Vec Lab</h1><p><label for="code">Access code</label></p>
<input id="code" name="code" type="password" autofocus required style="font: inherit; width: 11em">
<button style="font: inherit">Join</button><p role="alert">{message}</p></form></html>"""


def middleware() -> list[Middleware]:
    classroom = Classroom.current()
    return [Middleware(Door, classroom)] if classroom else []


class Door:
    def __init__(self, app: ASGIApp, classroom: Classroom) -> None:
        self._app, self._classroom = app, classroom
        self._wrong: list[tuple[float, str]] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._admitted(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await (await self._answer(Request(scope, receive)))(scope, receive, send)

    def _admitted(self, scope: Scope) -> bool:
        return scope["path"] != _JOIN and bool(self._classroom.workspace_for(HTTPConnection(scope).cookies.get(COOKIE)))

    async def _answer(self, request: Request) -> Response:
        """The form posts to the address that was asked for, so a link to a lesson still opens on it."""
        if request.method != "POST":
            return _form("", 401)
        address = request.client.host if request.client else ""
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _LONGEST_FORM:
                return _form("That is not the code.", 413)
        self._wrong = [(when, who) for when, who in self._wrong if when > time.monotonic() - 60]
        if sum(who == address for _, who in self._wrong) >= _TRIES:
            return _form("There have been too many wrong codes. Wait a minute.", 429)
        typed = parse_qs(body.decode(errors="replace")).get("code", [""])[0]
        try:
            cookie = self._classroom.join(typed, request.cookies.get(COOKIE))
        except UserError as error:
            return _form(str(error), 503)
        if cookie is None:
            self._wrong.append((time.monotonic(), address))
            return _form("That is not the code. Ask the host for it.", 401)
        page = request.url.path.lstrip("/")
        target = f"/{page}?{request.url.query}".rstrip("?") if page.isalpha() and f"/{page}" != _JOIN else "/"
        response = RedirectResponse(target, 303)
        response.set_cookie(COOKIE, cookie, _COOKIE_SECONDS, httponly=True, secure=request.url.scheme == "https")
        return response


def _form(message: str, status: int) -> Response:
    return HTMLResponse(_PAGE.format(message=escape(message)), status, {"Cache-Control": "no-store"})
