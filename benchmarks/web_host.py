"""A static host on 127.0.0.1 that gzips, as public ones do, behind a link that can be slow.

benchmarks/web measures the page on it, and tests/web makes it misbehave.
"""

import gzip
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

_PIECE = 16_384  # bytes that go over the link at a time
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".wasm": "application/wasm",
}
_UNKNOWN_TYPE = "application/octet-stream"
_gzipped = cache(gzip.compress)


class Host(ThreadingHTTPServer):
    """Its attributes may be changed while it runs."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.files = {}  # bytes, by path
        self.cache_control = "max-age=600"  # as GitHub Pages sends
        self.types = dict(_TYPES)  # by suffix
        self.is_down = False  # then it hangs up on every request
        self.breaks_off = set()  # the paths on which it hangs up half way
        self.bits_a_second = float("inf")
        self.round_trip = 0.0  # seconds
        self.sent = []  # the path and the bytes of each answer
        self._link = threading.Lock()
        self._link_is_free_at = 0.0

    def publish(self, folder):
        """Serve a folder's files, in place of all others."""
        paths = [path for path in folder.rglob("*") if path.is_file()]
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        for content in self.files.values():
            _gzipped(content)  # now, so that no visitor waits for it

    def wait_for_link(self, size):
        """Wait until this many more bytes have crossed the link, which all answers share."""
        with self._link:
            start = max(self._link_is_free_at, time.monotonic() - 0.01)  # a sleep runs over
            arrival = start + 8 * size / self.bits_a_second
            self._link_is_free_at = arrival
        time.sleep(max(0, arrival - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if host.is_down:
            return
        time.sleep(host.round_trip)
        path = urlsplit(self.path).path.removeprefix("/") or "index.html"
        if path not in host.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = _gzipped(host.files[path])
        host.sent.append((path, len(body)))
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", host.types.get(Path(path).suffix, _UNKNOWN_TYPE))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", host.cache_control)
        self.send_header("Access-Control-Allow-Origin", "*")  # which a sandboxed iframe needs
        self.end_headers()
        if path in host.breaks_off:
            body = body[: len(body) // 2]
        with suppress(ConnectionError):  # the visitor may leave
            for start in range(0, len(body), _PIECE):
                piece = body[start : start + _PIECE]
                host.wait_for_link(len(piece))
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """Yield a running `Host` of a folder."""
    with Host() as host:
        host.publish(folder)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
