"""In a classroom, nothing reaches Streamlit from a browser that has not given the access code."""

import time
from html import escape
from urllib.parse import parse_qs

from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from w2v_core.api import Classroom
from w2v_core.errors import UserError
from w2v_core.locations import PublicUrl
from w2v_core.ui.connections import Connections
from w2v_core.ui.gate import Gate
from w2v_core.ui.head import VISITOR_MARK, Head

_JOIN, LEAVE = "/join", "/leave"
_WHO = "/who"  # tells an open tab whose the browser is now
_OWN_PATHS = (_JOIN, LEAVE, _WHO)
_HEALTH = "/_stcore/health"  # says only "ok"
_LONGEST_FORM = 1000  # bytes
_TRIES = 30  # wrong codes from one address in a minute; a class may share one
_COOKIE_SECONDS = 180 * 24 * 3600
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Word2Vec Lab</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<style>form {{ font: 1.3rem system-ui; max-width: 20rem; margin: 15vh auto }} input, button {{ font: inherit }}
input {{ width: 11em }} details {{ font-size: 1rem }}</style>
<form method="post"><h1>Word2Vec Lab</h1>{body}</form></html>"""
_JOIN_FORM = """<p><label for="code">Access code</label></p>
<input id="code" name="code" type="password" autofocus required autocomplete="off"> <button>Join</button>
<p role="alert">{message}</p>
<details><summary>I have a return code, and want my work back</summary>
<p><label>Return code <input name="back" autocomplete="off"></label></p></details>"""
_LEAVE_FORM = """<p>Leave the class? This signs you out in every tab and on every device. The next person will start
afresh, and see nothing of yours.</p>
{way_back}<p><button>Leave</button> &nbsp; <a href="./">Stay</a></p>"""
_WAY_BACK = """<p>Your work is kept. This return code opens it on any computer, even if you stay:</p>
<p><b><code>{code}</code></b></p>"""


def middleware() -> list[Middleware]:
    classroom, public = Classroom.current(), PublicUrl.current()
    if public.origin and not classroom:
        raise UserError("A public address needs an access code. Start the app with w2v app --public-url.")
    door = [Middleware(Door, classroom, public)] if classroom else []
    return [Middleware(Gate, public), *door, Middleware(Head, public.base)]


class Door:
    def __init__(self, app: ASGIApp, classroom: Classroom, public: PublicUrl) -> None:
        self._app, self._classroom, self._base = app, classroom, public.base
        self._secure = public.origin.startswith("https")
        self._wrong: list[tuple[float, str]] = []
        self._connections = Connections(classroom)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (scope["type"] == "http" and self._path(scope) == _HEALTH):
            await self._app(scope, receive, send)
            return
        cookie = self._valid_cookie(HTTPConnection(scope))
        if scope["type"] == "websocket" and cookie:
            await self._connections.serve(self._app, cookie, scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
        elif cookie and self._path(scope) not in _OWN_PATHS:
            await self._app({**scope, VISITOR_MARK: self._classroom.mark_of(cookie)}, receive, send)
        else:
            response = await self._answer(Request(scope, receive), cookie)
            await response(scope, receive, send)

    def _path(self, scope: Scope) -> str:
        return str(scope["path"]).removeprefix(self._base)

    def _valid_cookie(self, connection: HTTPConnection) -> str | None:
        cookie = self._classroom.cookie_among(connection.cookies)
        return cookie if self._classroom.workspace_for(cookie) else None

    async def _leave(self, request: Request, cookie: str) -> Response:
        if request.method != "POST":
            code = self._classroom.return_code(cookie)
            return _page(_LEAVE_FORM.format(way_back=_WAY_BACK.format(code=code) if code else ""), 200)
        self._classroom.leave(cookie)
        await self._connections.close_those_that_left()
        response = RedirectResponse(f"{self._base}/", 303)
        for name, value in request.cookies.items():
            if self._classroom.same_visitor(value, cookie):
                response.delete_cookie(name, self._base or "/")
        return response

    async def _answer(self, request: Request, cookie: str | None) -> Response:
        """The form posts to the address that was asked for, so a link to a lesson still opens on it."""
        if cookie and self._path(request.scope) == LEAVE:
            return await self._leave(request, cookie)
        if cookie and self._path(request.scope) == _WHO:
            return PlainTextResponse(self._classroom.mark_of(cookie), headers={"Cache-Control": "no-store"})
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
        fields = parse_qs(body.decode(errors="replace"))
        typed, return_code = (fields.get(name, [""])[0] for name in ("code", "back"))
        try:
            cookie = self._classroom.join(typed, self._classroom.cookie_among(request.cookies), return_code)
        except UserError as error:
            return _form(str(error), 503)
        if cookie is None:
            self._wrong.append((time.monotonic(), address))
            return _form(
                "One of the two codes is wrong." if return_code else "That is not the code. Ask the host for it.", 401
            )
        page = self._path(request.scope).lstrip("/")
        target = f"/{page}?{request.url.query}".rstrip("?") if page.isalpha() and f"/{page}" not in _OWN_PATHS else "/"
        response = RedirectResponse(self._base + target, 303)
        secure, name = self._secure or request.url.scheme == "https", self._classroom.cookie_name
        response.set_cookie(name, cookie, _COOKIE_SECONDS, path=self._base or "/", httponly=True, secure=secure)
        return response


def _form(message: str, status: int) -> Response:
    return _page(_JOIN_FORM.format(message=escape(message)), status)


def _page(body: str, status: int) -> Response:
    return HTMLResponse(_PAGE.format(body=body), status, {"Cache-Control": "no-store"})
