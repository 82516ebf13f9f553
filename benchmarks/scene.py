"""Many slow HTTPS sites on loopback, in a process of their own."""

import asyncio
import gzip
import multiprocessing
import os
import re
import ssl
from contextlib import contextmanager, suppress
from pathlib import Path

import certifi
import trustme

HOSTS = [f"127.0.1.{number}" for number in range(1, 201)]


def _changed(body: bytes) -> bytes:
    return re.sub(rb'(<title\b[^>]*>|"title": ?")', rb"\1New ", body, count=3)


def _always_due(body: bytes) -> bytes:
    """feedtrim would leave a feed with a <ttl> alone, and so do less than the scripts."""
    return re.sub(rb"(?is)<((?:\w+:)?ttl)\b.*?</\1>", b"", body)


def _serve(bodies, pem, delay, hour, requests, port):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    bodies = map(_always_due, bodies)
    versions = [[gzip.compress(v, 6) for v in (body, _changed(body))] for body in bodies]

    async def respond(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                number = int(request.split()[1][1:])
                requests.value += 1
                # Of each ten feeds one changes, and of each five three have an ETag.
                version = int(bool(hour.value) and number % 10 == number // 10 % 10)
                tag = b'ETag: "%d"\r\n' % version if number % 5 < 3 else b""
                await asyncio.sleep(delay)
                if tag and b'if-none-match: "%d"' % version in request.lower():
                    writer.write(b"HTTP/1.1 304 Not Modified\r\n%s\r\n" % tag)
                else:
                    body = versions[number % len(versions)][version]
                    head = b"Content-Type: application/xml\r\nContent-Encoding: gzip\r\n" + tag
                    length = b"Content-Length: %d\r\n\r\n" % len(body)
                    writer.write(b"HTTP/1.1 200 OK\r\n" + head + length + body)
                await writer.drain()
        writer.close()

    async def listen():
        first = await asyncio.start_server(respond, HOSTS[0], 0, ssl=context)
        chosen = first.sockets[0].getsockname()[1]
        others = await asyncio.start_server(respond, HOSTS[1:], chosen, ssl=context)
        port.put(chosen)
        await asyncio.gather(first.serve_forever(), others.serve_forever())

    asyncio.run(listen())


class Scene:
    def __init__(self, port, hour, requests, bundle):
        self.port, self._hour, self._requests, self.bundle = port, hour, requests, bundle
        self.environment = os.environ | {"REQUESTS_CA_BUNDLE": str(bundle)}

    def begin(self, hour):
        self._hour.value, self._requests.value = hour, 0

    @property
    def requests(self):
        return self._requests.value

    def urls(self, count):
        return [f"https://{HOSTS[n % len(HOSTS)]}:{self.port}/{n}" for n in range(count)]


@contextmanager
def scene(bodies: list[bytes], folder: Path, delay: float = 0.15):
    authority = trustme.CA()
    pem, bundle = folder / "server.pem", folder / "bundle.pem"
    authority.issue_cert(*HOSTS).private_key_and_cert_chain_pem.write_to_path(pem)
    bundle.write_bytes(Path(certifi.where()).read_bytes() + authority.cert_pem.bytes())
    hour, requests = multiprocessing.Value("i", 0), multiprocessing.Value("i", 0)
    port = multiprocessing.Queue()
    arguments = (bodies, pem, delay, hour, requests, port)
    server = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
    server.start()
    try:
        yield Scene(port.get(timeout=120), hour, requests, bundle)
    finally:
        server.kill()
        server.join()
