"""Puts `head.js` into Streamlit's page. A script from a page would run only after the URL's first changes."""

import re
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SCRIPT = b"<head><script>%b</script>" % Path(__file__).with_suffix(".js").read_bytes()
_FOR_ANOTHER_BODY = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class Head:
    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app, self._page = app, re.compile(f"{re.escape(base)}/[a-z]*")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or not self._page.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        plainly = [(name, value) for name, value in scope["headers"] if name not in _FOR_ANOTHER_BODY]
        await self._app({**scope, "headers": plainly, "extensions": {}}, receive, hold)
        body = b"".join(message.get("body", b"") for message in sent).replace(b"<head>", _SCRIPT, 1)
        MutableHeaders(scope=sent[0])["content-length"] = str(len(body))
        await send(sent[0])
        await send({"type": "http.response.body", "body": body})
