"""Download one feed. Messages are our own, as those of requests quote URLs and headers."""

import re
import socket
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies

import requests
from requests.auth import HTTPBasicAuth
from requests.utils import select_proxy, should_bypass_proxies
from urllib3.exceptions import ProtocolError, ReadTimeoutError

from feedtrim import __version__
from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError
from feedtrim.fetch.download import Download, StatusError, read_limited
from feedtrim.fetch.transport import Connections, PrivateAddressError, Session, is_public
from feedtrim.markup.urls import PUNCTUATION, without_userinfo

_MOST_REDIRECTS = 10
_LONGEST_RETRY_AFTER = 24 * 3600
_HEADERS = {
    "User-Agent": f"feedtrim/{__version__}",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, "
    "application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
_ADVICE = {
    401: "check username, password or the token",
    403: "check the credentials, or try another user_agent",
    404: "check the url",
    407: "check the proxy's credentials",
    410: "remove the feed or change its url",
    429: "fetch it less often with min_interval",
}


def download(
    url: str, options: FetchOptions, validators: Mapping[str, str], connections: Connections | None
) -> Download:
    if connections is None:
        with closing(Connections()) as own:
            return download(url, options, validators, own)
    session = Session(connections)

    def attempt() -> Download:
        try:
            return _follow(session, url, options, validators)
        except requests.RequestException as error:
            if not _was_dropped(error):
                raise
        return _follow(session, url, options, validators)

    try:
        return session.within(options.timeout, attempt)
    except FeedError:
        raise
    except Exception as error:  # requests also lets ValueError and others through
        raise FeedError(_explain(error, options)) from None


def _follow(
    session: Session, url: str, options: FetchOptions, validators: Mapping[str, str]
) -> Download:
    home, login = _origin(url), _login(url, options)
    url = without_userinfo(url)
    agent = {"User-Agent": options.user_agent} if options.user_agent else {}
    moved_to, permanent, public_only = None, True, False
    for _ in range(_MOST_REDIRECTS + 1):
        at_home = _origin(url) == home
        own_headers = (options.headers or {}) if at_home else {}
        proxy = options.proxy or _proxy_from_environment(url)
        session.public_only, session.peer = public_only and not proxy, None
        with session.get(
            url,
            headers={**_HEADERS, **agent, **own_headers, **validators},
            auth=HTTPBasicAuth(*login) if login and at_home else None,
            proxies={"all": proxy} if proxy else None,
            timeout=min(options.timeout, 10**6),
            stream=True,
            allow_redirects=False,
        ) as response:
            if not response.is_redirect:
                return _accept(response, url, options, validators)._replace(moved_to=moved_to)
        if not public_only:
            addresses = [session.peer] if session.peer and not proxy else _addresses(url)
            public_only = not addresses or any(map(is_public, addresses))
        url = _redirect_target(url, response.headers["Location"], public_only)
        if permanent := permanent and response.status_code in (301, 308):
            moved_to = url
    raise FeedError("the address redirects in a loop; check the url, or whether it needs a login")


def _redirect_target(url: str, location: str, public_only: bool) -> str:
    # Headers arrive as Latin-1; this restores the bytes that were sent.
    location = quote(location.strip(), safe=PUNCTUATION, encoding="latin-1")
    try:
        target = without_userinfo(urljoin(url, location))
    except ValueError:
        target = ""
    if not can_be_requested(target):
        raise FeedError("the server redirected to something that is not a web address; check url")
    if public_only and not all(map(is_public, _addresses(target))):
        raise PrivateAddressError
    return target


def check_referral(page: str, target: str) -> None:
    """A public page may no more send us to a private address than a redirect may."""
    if any(map(is_public, _addresses(page))) and not all(map(is_public, _addresses(target))):
        raise PrivateAddressError


def _addresses(url: str) -> list[str]:
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return [str(address[0]) for *_, address in found]


def _accept(
    response: requests.Response, url: str, options: FetchOptions, validators: Mapping[str, str]
) -> Download:
    headers, status = response.headers, response.status_code
    if status == 304 and validators:
        read_limited(response.iter_content(), options.max_size)  # frees the connection for reuse
        return Download(None, validators=validators)
    if status != 200:
        phrase = next((f" {known.phrase}" for known in HTTPStatus if known == status), "")
        advice = _ADVICE.get(status, "if that lasts, check the url or tell the site")
        wait = _retry_after(headers.get("Retry-After", ""))
        raise StatusError(f"HTTP {status}{phrase}; {advice}", status == 410, wait)
    # Some versions of these decoders unpack the whole body before max_size can be checked.
    if {"br", "zstd"} & set(re.findall(r"\w+", headers.get("Content-Encoding", "").lower())):
        raise FeedError("the server used a compression that was not asked for; tell the site")
    return Download(
        read_limited(response.iter_content(1 << 16), options.max_size),
        headers.get("Content-Type"),
        url,
        {ask: headers[name] for name, ask in _VALIDATORS.items() if headers.get(name, "").strip()},
    )


def _retry_after(value: str) -> float | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else float(value)
        return min(seconds, _LONGEST_RETRY_AFTER) if seconds > 0 else None
    return None


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _login(url: str, options: FetchOptions) -> tuple[bytes, bytes] | None:
    parts = urlsplit(url)
    if options.username is not None:
        return options.username.encode(), (options.password or "").encode()
    if parts.username or parts.password:
        return unquote(parts.username or "").encode(), unquote(parts.password or "").encode()
    return None


def _proxy_from_environment(url: str) -> str | None:
    proxy = select_proxy(url, getproxies())
    return proxy if proxy and not should_bypass_proxies(url, None) else None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _was_dropped(error: Exception) -> bool:
    dropped = (ProtocolError, ConnectionResetError, ssl.SSLEOFError)
    return any(isinstance(cause, dropped) for cause in _causes(error))


def _explain(error: Exception, options: FetchOptions) -> str:
    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = (cause.verify_message or "").partition(",")[0].rstrip(".")
            return f"bad certificate ({reason}); for a private CA, set REQUESTS_CA_BUNDLE"
    explanations: dict[type | tuple[type, ...], str] = {
        (requests.Timeout, ReadTimeoutError, TimeoutError): (
            f"timed out after {options.timeout:g} s; raise timeout if the site is only slow"
        ),
        requests.exceptions.ProxyError: "the proxy failed or refused; check proxy",
        socket.gaierror: "the host name was not found; check the url and the network",
        ConnectionRefusedError: "the connection was refused; check the url and its port",
        (ProtocolError, HTTPException, ConnectionResetError, ssl.SSLEOFError): (
            "the connection dropped before the reply was whole; if that lasts, tell the site"
        ),
        ssl.SSLError: "the TLS handshake failed; check the url's scheme and port",
        requests.exceptions.ContentDecodingError: "the reply does not unzip; tell the site",
        requests.ConnectionError: "cannot connect; check the url and the network",
    }
    for kinds, explanation in explanations.items():
        if any(isinstance(cause, kinds) for cause in causes):
            return explanation
    return f"the request failed ({type(error).__name__}); check url, headers and proxy"
