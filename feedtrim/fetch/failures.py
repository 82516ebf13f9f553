"""Why a download failed, in our own words: those of requests quote URLs and headers."""

import socket
import ssl
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPException

import requests
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from feedtrim.errors import FeedError
from feedtrim.fetch.download import TimedOut

_ADVICE = {
    401: "check username, password or the token",
    403: "check the credentials, or try another user_agent",
    404: "check the url",
    406: "the site refuses our Accept or User-Agent header, so set another in headers",
    407: "check the proxy's credentials",
    410: "remove the feed or change its url",
    429: "the site is left alone for a while; if that lasts, raise min_interval",
}
_DROPPED = (ProtocolError, ConnectionResetError, ssl.SSLEOFError)
_EXPLANATIONS: dict[type | tuple[type, ...], str] = {
    requests.exceptions.ProxyError: "the proxy failed or refused; check proxy",
    # Addresses are checked beforehand, so only a proxy's scheme can be the unknown one.
    requests.exceptions.InvalidSchema: (
        "a SOCKS proxy is not supported; name an http:// one in proxy, or list the site in no_proxy"
    ),
    socket.gaierror: "the host name was not found; check the url and the network",
    ConnectionRefusedError: "the connection was refused; check the url and its port",
    (*_DROPPED, HTTPException): (
        "the connection dropped before the reply was whole; if that lasts, tell the site"
    ),
    ssl.SSLError: "the TLS handshake failed; check the url's scheme and port",
    requests.exceptions.ContentDecodingError: (
        "the reply is labelled as gzip or deflate but does not unzip; "
        'tell the site, or try headers = { Accept-Encoding = "identity" }'
    ),
    requests.ConnectionError: "cannot connect; check the url and the network",
}


def describe_status(status: int) -> str:
    phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
    advice = _ADVICE.get(status, "if that lasts, check the url or tell the site")
    return f"HTTP {status}{phrase}; {advice}"


def was_dropped(error: Exception) -> bool:
    return any(isinstance(cause, _DROPPED) for cause in _causes(error))


def explained(error: Exception, timeout: float) -> FeedError:
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = (cause.verify_message or "").partition(",")[0].rstrip(".")
            advice = "for a private CA, set REQUESTS_CA_BUNDLE"
            return FeedError(f"bad certificate ({reason}); {advice}")
        if isinstance(cause, requests.Timeout | ReadTimeoutError | TimeoutError):
            return TimedOut(timeout)
    if any(type(cause).__module__ == "socks" for cause in causes):  # if PySocks is installed
        return FeedError("the SOCKS proxy failed or refused; check the *_proxy variables")
    for kinds, explanation in _EXPLANATIONS.items():
        if any(isinstance(cause, kinds) for cause in causes):
            return FeedError(explanation)
    return FeedError(f"the request failed ({type(error).__name__}); check url, headers and proxy")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
