"""A visitor without a browser: it gives the access code, then speaks Streamlit's protocol over a websocket."""

from typing import Self
from urllib.parse import urlencode

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

_TIMEOUT = 120


class PageError(Exception):
    pass


class Visitor:
    def __init__(self, address: str, code: str | None) -> None:
        self.cookies: dict[str, str | None] = {}
        if code:
            joined = requests.post(address, {"code": code}, allow_redirects=False, timeout=_TIMEOUT)
            self.cookies = joined.cookies.get_dict()
        self._connection = connect(
            f"{address.replace('http', 'ws', 1)}/_stcore/stream",
            additional_headers={"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())},
            max_size=None,
            open_timeout=_TIMEOUT,
            ping_interval=None,
            proxy=None,
        )

    def __enter__(self) -> Self:
        self._socket = self._connection.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._socket.close()

    def open(self, page: str, **query: str) -> str:
        """Run the page, and return its HTML and Markdown. Raises if it shows an error."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = page, urlencode(query)
        return self._run(request, page)

    def type(self, label: str, text: str) -> str:
        """Change a text box on the page that is open, as a browser would."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self._page, self._query
        request.rerun_script.widget_states.widgets.add(id=self._boxes[label], string_value=text)
        return self._run(request, self._page)

    def _run(self, request: BackMsg, page: str) -> str:
        self._page, self._query, self._boxes = page, request.rerun_script.query_string, dict[str, str]()
        self._socket.send(request.SerializeToString())
        shown = []
        while True:
            message = ForwardMsg.FromString(self._socket.recv(_TIMEOUT, decode=False))
            element = message.delta.new_element
            if element.HasField("exception") or element.alert.format == Alert.ERROR:
                raise PageError(element.alert.body or element.exception.message)
            if element.HasField("text_input"):
                self._boxes[element.text_input.label] = element.text_input.id
            shown += [element.html.body, element.markdown.body]
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            if message.HasField("script_finished"):
                return "".join(shown)
