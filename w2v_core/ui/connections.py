"""In a class, a tab's connection belongs to the visitor who opened it, and lasts only as long as they stay.

Every click, every edit and every redrawn fragment comes over that connection, so this one check covers them all.
"""

from contextlib import suppress

from cachetools import LRUCache
from starlette.datastructures import MutableHeaders
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from w2v_core.api import Classroom

_MOST_SESSIONS = 10_000
_PROTOCOLS = "sec-websocket-protocol"  # in which a tab names "streamlit", a token, and any session to take up again


class _Connection:
    def __init__(self, cookie: str, send: Send) -> None:
        self.cookie, self._send = cookie, send
        self.is_closed = False
        self.session_id = ""

    async def send(self, message: Message) -> None:
        if not self.is_closed:
            await self._send(message)

    async def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            with suppress(OSError, RuntimeError):  # the tab has just gone
                await self._send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})


class Connections:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._open: set[_Connection] = set()
        self._session_owners = LRUCache[str, str](_MOST_SESSIONS)  # each session's id, and its visitor's mark

    async def serve(self, app: ASGIApp, cookie: str, scope: Scope, receive: Receive, send: Send) -> None:
        connection, mark = _Connection(cookie, send), self._classroom.mark_of(cookie)

        async def checked_receive() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not self._is_valid(connection):
                await connection.close()
                return {"type": "websocket.disconnect", "code": WS_1008_POLICY_VIOLATION}
            return message

        async def noting_send(message: Message) -> None:
            if not connection.session_id and message.get("bytes"):
                connection.session_id = ForwardMsg.FromString(message["bytes"]).new_session.initialize.session_id
                self._session_owners[connection.session_id] = mark
            await connection.send(message)

        self._open.add(connection)
        try:
            await app(self._without_anothers_session(scope, mark), checked_receive, noting_send)
        finally:
            self._open.remove(connection)

    async def close_those_that_left(self) -> None:
        for connection in list(self._open):
            if not self._is_valid(connection):
                await connection.close()

    def _is_valid(self, connection: _Connection) -> bool:
        return self._classroom.workspace_for(connection.cookie) is not None

    def _without_anothers_session(self, scope: Scope, mark: str) -> Scope:
        """A tab reconnects with whatever cookie the browser has now, which may be the next person's."""
        scope = dict(scope)
        headers = MutableHeaders(scope=scope)
        protocols = [protocol.strip() for protocol in headers.get(_PROTOCOLS, "").split(",")]
        if len(protocols) > 2 and self._session_owners.get(protocols[2]) != mark:
            headers[_PROTOCOLS] = ", ".join(protocols[:2])
        return scope
