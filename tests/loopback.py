"""A real HTTP server on loopback, whose pages a test writes."""

import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DROP = 0  # As a status: close the connection without an answer.


def links(*hrefs):
    return "".join(f'<a href="{href}">link</a>\n' for href in hrefs)


@dataclass
class Response:
    body: str | bytes = ""
    status: int = 200
    type: str | None = "text/html; charset=utf-8"
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class Request:
    method: str
    path: str
    headers: object
    body: bytes
    at: float


class Server:
    def __init__(self, tls=None):
        self.routes, self.requests, self.hits = {}, [], Counter()
        self.fallback = lambda request: Response("Not found", 404)
        self.waiting = self.peak = 0
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._http = _Http(("127.0.0.1", 0), _Connection)
        self._http.answer = self._answer
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True, do_handshake_on_connect=False)
        self.port = self._http.server_port
        self.origin = f"http{'s' if tls else ''}://127.0.0.1:{self.port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def url(self, path="/"):
        return self.origin + path

    def page(self, path, body="", **response):
        self.routes[path] = lambda request: Response(body, **response)

    def pages(self, *paths):
        for path in paths:
            self.page(path, f"<p>This is {path}")

    def redirect(self, path, location, status=302):
        self.page(path, status=status, headers={"Location": location})

    def close(self):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            self.hits[request.path] += 1
            self.waiting += 1
            self.peak = max(self.peak, self.waiting)
        response = self.routes.get(request.path, self.fallback)(request)
        self._closed.wait(response.delay)
        with self._lock:
            self.waiting -= 1
        return response


class _Http(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, *arguments):
        """Clients hang up and refuse certificates in these tests."""


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def respond(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.requestline.split(" ")[1]
        response = self.server.answer(Request(self.command, path, self.headers, sent, time.monotonic()))
        if response.status == DROP:
            self.close_connection = True
            return
        body = response.body.encode() if isinstance(response.body, str) else response.body
        self.send_response(response.status, "Answer")
        for name, value in ({"Content-Type": response.type, "Content-Length": len(body)} | response.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_DELETE = respond  # noqa: N815

    def log_message(self, *arguments):
        """Requests are kept in Server.requests."""
