"""A requests session with one deadline for everything, and one TLS context for every session."""

import ipaddress
import logging
import os
import socket
import ssl
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPResponse
from typing import Any, TypeVar

import requests
from requests.adapters import HTTPAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH, get_auth_from_url
from urllib3.util import create_urllib3_context

from feedtrim.errors import FeedError
from feedtrim.fetch.download import TimedOut

Result = TypeVar("Result")

_CA_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
_context_lock = threading.Lock()
_current = threading.local()

# urllib3 logs whole URLs, secrets and all.
logging.getLogger("urllib3").setLevel(logging.CRITICAL + 1)


class PrivateAddressError(FeedError):
    def __init__(self) -> None:
        super().__init__(
            "a public site redirects to a private address; if that is right, make it the url"
        )


class Session(requests.Session):
    """For one download, so that no cookie passes from one feed to another."""

    def __init__(self, connections: "Connections", usual_proxies: dict[str, str]) -> None:
        super().__init__()
        self.usual_proxies = usual_proxies  # the environment's, which are slow to look up
        self.trust_env = False  # or ~/.netrc would replace our credentials
        self.mount("http://", connections)
        self.mount("https://", connections)
        self.peer: str | None = None  # the address last connected to
        self.public_only = False
        self._sockets: list[socket.socket] = []
        self._sockets_lock = threading.Lock()
        self._expired = False

    def resolve_redirects(self, *args: Any, **kwargs: Any) -> Iterator[Any]:  # type: ignore[override]
        # requests reads a redirect's whole body even when told not to follow it.
        return iter(())

    def within(self, seconds: float, work: Callable[[], Result]) -> Result:
        """requests' own timeout is for each read, which a slow drip or a name look-up outlasts."""
        results: list[Result] = []
        errors: list[Exception] = []

        def run() -> None:
            try:
                results.append(work())
            except Exception as error:
                errors.append(error)

        thread = threading.Thread(target=run, daemon=True)
        try:
            thread.start()
        except RuntimeError:  # the system has no room for a thread
            return work()
        thread.join(min(seconds, threading.TIMEOUT_MAX))
        if thread.is_alive():
            self.expire()
            raise TimedOut(seconds)
        if errors:
            raise errors.pop()
        return results.pop()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Lets `expire` reach the sockets that this thread uses meanwhile."""
        _current.session = self
        try:
            yield
        finally:
            with self._sockets_lock:
                while self._sockets:
                    self._sockets.pop().close()

    def expire(self) -> None:
        """Stops the download from another thread. Ignore its result, which may look whole."""
        self._expired = True
        with self._sockets_lock:
            for watched in self._sockets:
                with suppress(OSError):
                    watched.shutdown(socket.SHUT_RDWR)

    def watch(self, connected: socket.socket) -> None:
        # TLS detaches the original socket, so only a duplicate can be shut down later.
        self._sockets.append(copy := socket.socket(fileno=socket.dup(connected.fileno())))
        self.peer = copy.getpeername()[0]
        # DNS may answer differently now than when the redirect was checked (rebinding).
        if self._expired or (self.public_only and not is_public(self.peer or "")):
            connected.close()
            raise requests.Timeout if self._expired else PrivateAddressError


def is_public(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_global


class Connections(HTTPAdapter):
    """Keeps connections open between downloads, until it is closed."""

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return host, {**pool, "ssl_context": _tls_context()} if host["scheme"] == "https" else pool

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        if proxy.lower().startswith("https:"):
            options["ssl_context"] = options["proxy_ssl_context"] = _tls_context()
        return super().proxy_manager_for(proxy, **options)

    def proxy_headers(self, proxy: str) -> dict[str, str]:
        """requests would send the login as Latin-1, or fail. A site's goes as UTF-8 too."""
        username, password = get_auth_from_url(proxy)
        login = b64encode(f"{username}:{password}".encode()).decode()
        return {"Proxy-Authorization": f"Basic {login}"} if username else {}

    def cert_verify(self, *args: Any, **kwargs: Any) -> None:
        """Does nothing: the shared context verifies, and requests would reload the CA bundle."""

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _watched(type(pool).ConnectionCls)
        return pool


class _FinalResponse(HTTPResponse):
    """http.client skips only 100 Continue, and would take 103 Early Hints for the reply."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if 102 <= status < 200 else status, reason


@cache
def _watched(connection_class: Any) -> type:
    def new_connection(connection: object) -> socket.socket:
        connected: socket.socket = connection_class._new_conn(connection)
        _current.session.watch(connected)
        return connected

    def request(connection: Any, *args: Any, **kwargs: Any) -> None:
        if connection.sock:  # it may have been opened for an earlier download
            _current.session.watch(connection.sock)
        connection_class.request(connection, *args, **kwargs)

    hooks = {"_new_conn": new_connection, "request": request, "response_class": _FinalResponse}
    return type(connection_class.__name__, (connection_class,), hooks)


def _tls_context() -> ssl.SSLContext:
    variable = next((name for name in _CA_VARIABLES if os.environ.get(name)), "")
    with _context_lock:
        try:
            return _load_context(os.environ.get(variable, DEFAULT_CA_BUNDLE_PATH))
        except OSError:
            raise FeedError(f"cannot load the CA certificates; check ${variable}") from None


@cache
def _load_context(location: str) -> ssl.SSLContext:
    context = create_urllib3_context()
    if os.path.isdir(location):
        context.load_verify_locations(capath=location)
    else:
        context.load_verify_locations(cafile=location)
    return context
