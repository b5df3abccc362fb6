"""Loopback stand-ins for the download hosts."""

import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(answer, certificate=None):
    """Yields the address of a server that hands every request to `answer`. With a certificate and its key, by TLS."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with suppress(ConnectionError):
                answer(self)

        do_POST = do_GET

        def reply(self, status, body=b"", **headers):
            self.send_response(status)
            for name, value in ({"Content_Length": len(body)} | headers).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(*certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http{'s' * bool(certificate)}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Host:
    """Serves one file behind a redirect, as GitHub does, and can be told to misbehave."""

    def __init__(self, content, size=None):
        self.content, self.size = content, size or len(content)  # zeros fill the rest
        self.ignores_range = False
        self.cuts_after = None  # bytes of each answer
        self.ends_at = None  # nothing past this byte is ever sent
        self.instead = None  # (status, body, headers)
        self.go_on = threading.Event()
        self.go_on.set()
        self.asked = []

    def __call__(self, request):
        if not request.path.startswith("/stored"):
            return request.reply(302, Location="/stored")
        if self.instead:
            return request.reply(*self.instead[:2], **self.instead[2])
        first, last = map(int, request.headers["Range"].removeprefix("bytes=").split("-"))
        self.asked.append((first, last))
        if self.ignores_range:
            first, last = 0, self.size - 1
            request.reply(200, Content_Length=self.size)
        else:
            request.reply(206, Content_Length=last + 1 - first, Content_Range=f"bytes {first}-{last}/{self.size}")
        end = min(last + 1, first + (self.cuts_after or self.size), self.ends_at or self.size)
        for start in range(first, end, 1 << 16):
            stop = min(end, start + (1 << 16))
            request.wfile.write(self.content[start:stop].ljust(stop - start, b"\0"))
            self.go_on.wait(0.2)  # cleared, it makes a slow line
        return None
