"""A real HTTP server on loopback, its twin for `responses`, and how sources misbehave."""

import gzip
import io
import threading
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.close_connection = True
        self.server.seen.append((self.path, self.headers))
        route = self.server.routes.get(self.path.partition("?")[0], reply(status=404))
        with suppress(OSError):
            (reply(route) if isinstance(route, bytes) else route)(self)

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://{host}:{self.server_port}"
        self.routes = {}
        self.seen = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class MockServer:
    def __init__(self, url):
        self.url = url
        self.routes = {}
        self.seen = []

    def respond(self, request):
        headers = Message()
        for name, value in request.headers.items():
            headers[name] = value
        self.seen.append((request.path_url, headers))
        statuses, sent = [], {}
        handler = SimpleNamespace(
            headers=headers,
            send_response=statuses.append,
            send_header=lambda name, value: sent.update({name: str(value)}),
            end_headers=lambda: None,
            wfile=io.BytesIO(),
        )
        route = self.routes.get(request.path_url.partition("?")[0], reply(status=404))
        (reply(route) if isinstance(route, bytes) else route)(handler)
        return statuses[0], sent, handler.wfile.getvalue()


def reply(body=b"", status=200, headers=()):
    def respond(handler):
        sent = {"Content-Length": len(body), **dict(headers)}
        pairs = (("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since"))
        fresh = any(name in sent and sent[name] == handler.headers[ask] for name, ask in pairs)
        handler.send_response(304 if fresh else status)
        for name, value in sent.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(b"" if fresh else body)

    return respond


def redirect(location, status=302):
    return reply(status=status, headers={"Location": location})


def hang(handler):
    handler.server.closing.wait(60)


def drip(start):
    def respond(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(0.05):
            handler.wfile.write(b"a")

    return respond


def drop(handler):
    pass


BOMB = gzip.compress(bytes(100 * 1024**2), 1)

# Each fault, and the words that must report it.
FAULTS = {
    "404": (reply(status=404), "404"),
    "410": (reply(status=410), "410"),
    "429": (reply(status=429, headers={"Retry-After": "120"}), "429"),
    "500": (reply(status=500), "500"),
    "204": (reply(status=204), "204"),
    "hang": (hang, "timed out"),
    "drip": (drip(b"HTTP/1.1 200 OK\r\n\r\n<rss>"), "timed out"),
    "header-drip": (drip(b"HTTP/1.1 200 OK\r\nX-Slow: "), "timed out"),
    "short-body": (reply(b"<rss>", headers={"Content-Length": 999}), "dropped"),
    "cut-off": (reply(b"<rss><channel><item>"), "cut off"),
    "dropped": (drop, "dropped"),
    "empty": (reply(), "empty"),
    "gzip-bomb": (reply(BOMB, headers={"Content-Encoding": "gzip"}), "max_size"),
    "brotli": (reply(b"...", headers={"Content-Encoding": "br"}), "compression"),
    "redirect-loop": (redirect("?again"), "loop"),
    "redirect-to-file": (redirect("file:///feed.xml"), "not a web address"),
    "login-page": (reply(b"<!DOCTYPE html><html><form>Log in</form></html>"), "web page"),
}
