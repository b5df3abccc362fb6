"""Puts `head.js` into Streamlit's page. A script from a page would run only after the URL's first changes."""

import json
import re
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

VISITOR_MARK = "w2v.visitor_mark"  # in the scope of a request that a classroom has let in

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_FOR_ANOTHER_BODY = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class Head:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._base = app, base
        self._page = re.compile(f"{re.escape(base)}/[a-z]*")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or not self._page.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        plainly = [(name, value) for name, value in scope["headers"] if name not in _FOR_ANOTHER_BODY]
        await self._app({**scope, "headers": plainly, "extensions": {}}, receive, hold)
        visit = {"base": self._base, "mark": scope.get(VISITOR_MARK)}
        head = f"<head><script>{{ const visit = {json.dumps(visit)}\n{_SCRIPT} }}</script>"
        body = b"".join(message.get("body", b"") for message in sent).replace(b"<head>", head.encode(), 1)
        headers = MutableHeaders(scope=sent[0])
        headers["content-length"] = str(len(body))
        if visit["mark"]:
            headers["cache-control"] = "no-store"  # or Back could bring up the page of someone who has left
        await send(sent[0])
        await send({"type": "http.response.body", "body": body})
