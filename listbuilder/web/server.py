"""Serves the web app on this computer. It answers only its own page, as any site may send requests to 127.0.0.1."""

import contextlib
import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from listbuilder import limits
from listbuilder.web.app import App
from listbuilder.web.shell import PAGE_FOLDER, POLICY, index_html

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MOST_BYTES = limits.CONTAINER_BYTES * 3 // 2  # Files travel as base64, which is a third larger.


class Server(ThreadingHTTPServer):
    def __init__(self, app: App, port: int) -> None:
        """With port 0, the system picks a free one. Raises `OSError` if the port cannot be had."""
        super().__init__(("127.0.0.1", port), _Handler)
        self.app = app
        self.turn = threading.Lock()  # The app takes one request at a time.
        self.stop_pressed = threading.Event()  # The page sets this to end the search that is running.
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.hosts = {f"{name}:{self.server_port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self.files = {
            "/": ("text/html", index_html().encode()),
            **{f"/{p.name}": (_TYPES[p.suffix], p.read_bytes()) for p in PAGE_FOLDER.iterdir() if p.suffix in _TYPES},
        }


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        file = self.server.files.get(self.path.partition("?")[0])
        if self.headers["Host"] not in self.server.hosts:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not file:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._start(file[0])
            self._send(file[1])

    def do_POST(self) -> None:
        """Answers with lines of JSON: any number that tell of progress, and then the reply."""
        host, length = self.headers["Host"], self.headers["Content-Length"] or ""
        if host not in self.server.hosts or self.headers["Origin"] != f"http://{host}":
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/stop":
            self.server.stop_pressed.set()
            self._start("text/plain")
        elif self.path != "/engine":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not (length.isdecimal() and len(length) < 12 and int(length) <= _MOST_BYTES):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._answer(self.rfile.read(int(length)))

    def log_message(self, format: str, *args: Any) -> None:
        """A player has no use for a line about each request."""

    def _answer(self, body: bytes) -> None:
        try:
            request = json.loads(body)
        except (ValueError, RecursionError):
            self.send_error(HTTPStatus.BAD_REQUEST)
            return
        self._start("application/x-ndjson")
        with self.server.turn:
            self.server.stop_pressed.clear()
            reply = self.server.app.handle(request, self._tell_progress, self._offer_stop)
        self._send(json.dumps({"reply": reply}).encode() + b"\n")

    def _tell_progress(self, text: str, done: int, total: int) -> None:
        self._send(json.dumps({"progress": {"text": text, "done": done, "total": total}}).encode() + b"\n")

    def _offer_stop(self) -> bool:
        self._send(json.dumps({"progress": {"canStop": True}}).encode() + b"\n")
        return self.server.stop_pressed.is_set()

    def _start(self, type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{type}; charset=utf-8")
        self.send_header("Content-Security-Policy", f"{POLICY}; frame-ancestors 'none'")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def _send(self, content: bytes) -> None:
        with contextlib.suppress(OSError):  # A tab that was closed must not stop the work that it asked for.
            self.wfile.write(content)
