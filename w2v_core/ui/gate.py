"""What every request passes first: where the app is, as browsers see it, and whose pages may connect to it."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from w2v_core.locations import PublicUrl


class Gate:
    def __init__(self, app: ASGIApp, public: PublicUrl) -> None:
        self._app, self._public = app, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        base, path = self._public.base, re.sub("^/+", "/", scope.get("path", ""))  # a proxy may leave two
        if scope["type"] == "websocket" and not self._is_own_page(Headers(scope=scope)):
            await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
        elif scope["type"] == "http" and path == base:  # without the slash, the page's relative links would miss
            query = scope["query_string"].decode("latin-1")
            await RedirectResponse(f"{base}/?{query}".rstrip("?"))(scope, receive, send)
        elif path and not path.startswith(f"{base}/"):  # the proxy has taken it off
            await self._app({**scope, "path": base + path}, receive, send)
        else:
            await self._app(scope, receive, send)

    def _is_own_page(self, headers: Headers) -> bool:
        """Streamlit would refuse another too, but only after asking an outside service for this machine's address."""
        if (origin := headers.get("origin")) is None or origin == self._public.origin:
            return True
        try:
            return urlsplit(origin).netloc == headers.get("host")
        except ValueError:
            return False
