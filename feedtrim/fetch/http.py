"""Download one feed, under our own rules for redirects and credentials."""

import re
import socket
import time
from contextlib import closing
from hashlib import sha256
from itertools import chain
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies

import requests
from requests.auth import HTTPBasicAuth
from requests.utils import select_proxy, should_bypass_proxies

from feedtrim import __version__
from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError
from feedtrim.fetch import caching, failures
from feedtrim.fetch.download import Download, Keep, StatusError, Validators, limited
from feedtrim.fetch.transport import Connections, PrivateAddressError, Session, is_public
from feedtrim.markup.urls import PUNCTUATION, without_userinfo

_MOST_REDIRECTS = 10
_HEADERS = {
    "User-Agent": f"feedtrim/{__version__}",
    "Accept-Encoding": "gzip, deflate",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, "
    "application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5",
    "Connection": "keep-alive",
}
_LONGEST_STUB = 4096
_PAGE = re.compile(rb"(?i)\W{0,20}(?:doctype html|html|head|meta)\b")
_MORE_THAN_A_STUB = re.compile(rb"(?i)<form|<noscript|\+xml|feed\+json")
_IS_REFRESH = re.compile(r"(?i)http-equiv\s*=\W*refresh")
_REFRESH_TARGET = re.compile(r"""(?i)[;,]\s*url\s*=[\s'"]*([^'">]+)""")
_AMPERSAND = re.compile("&amp;|&#0*38;")


def download(
    url: str, options: FetchOptions, validators: Validators, keep: Keep, session: Session | None
) -> Download:
    """A caller that brings a `session` keeps the deadline itself, with `session.expire`."""
    if session is None:
        with closing(Connections()) as connections:
            own = Session(connections, getproxies())
            return own.within(
                options.timeout, lambda: download(url, options, validators, keep, own)
            )
    try:
        with session.watching():
            try:
                return _follow(session, url, options, validators, keep)
            except requests.RequestException as error:
                if not failures.was_dropped(error):
                    raise
            return _follow(session, url, options, validators, keep)
    except FeedError:
        raise
    except Exception as error:  # requests also lets ValueError and others through
        raise failures.explained(error, options.timeout) from None


def _follow(
    session: Session, url: str, options: FetchOptions, validators: Validators, keep: Keep
) -> Download:
    home, login = _origin(url), _login(url, options)
    url = first = without_userinfo(url)
    agent = {"User-Agent": options.user_agent} if options.user_agent else {}
    moved_to, permanent, public_only = None, True, False
    via: list[str] = []
    for _ in range(_MOST_REDIRECTS + 1):
        at_home = _origin(url) == home
        own_headers = (options.headers or {}) if at_home else {}
        issuer = "" if url == first else sha256(url.encode()).hexdigest()
        asked = (
            caching.usable(validators.headers, time.time()) if validators.issuer == issuer else {}
        )
        proxy = options.proxy or _usual_proxy(url, session.usual_proxies)
        session.public_only, session.peer = public_only and not proxy, None
        request = requests.Request(
            "GET",
            url,
            headers={**_HEADERS, **agent, **own_headers, **asked},
            auth=HTTPBasicAuth(*login) if login and at_home else None,
            cookies=session.cookies,
        )
        # `session.get` would spend longer on merging in the session's settings, and it has none.
        with session.send(
            request.prepare(),
            proxies={"all": proxy} if proxy else {},
            timeout=min(options.timeout, 10**6),
            stream=True,
            allow_redirects=False,
        ) as response:
            if response.is_redirect:
                location = response.headers["Location"]
            elif response.status_code == 304 and asked:
                response.raw.drain_conn()  # frees the connection for reuse
                return _described(response, None, url, Validators(asked, issuer), moved_to)
            else:
                _check(response, permanent)
                chunks = limited(response.iter_content(1 << 16), options.max_size)
                start = next(chunks, b"")
                if not (location := _refresh_target(start)):
                    body = keep(chain([_not_gzip(start)], chunks))
                    found = _described(response, body, url, Validators({}, issuer), moved_to)
                    return found._replace(via=tuple(via))
        if not public_only:
            addresses = [session.peer] if session.peer and not proxy else _addresses(url)
            public_only = not addresses or any(map(is_public, addresses))
        url = _redirect_target(url, location, public_only)
        via.append(url)
        if permanent := permanent and response.status_code in (301, 308):
            moved_to = url
    raise FeedError("the address redirects in a loop; check the url, or whether it needs a login")


def _check(response: requests.Response, at_its_own_address: bool) -> None:
    headers, status = response.headers, response.status_code
    if status not in (200, 203):
        gone = status == 410 and at_its_own_address
        wait = caching.retry_after(headers, time.time())
        raise StatusError(failures.describe_status(status), status, gone, wait)
    # Some versions of these decoders unpack the whole body before max_size can be checked.
    if {"br", "zstd"} & set(re.findall(r"\w+", headers.get("Content-Encoding", "").lower())):
        raise FeedError("the server used a compression that was not asked for; tell the site")


def _not_gzip(start: bytes) -> bytes:
    if start.startswith(b"\x1f\x8b"):
        raise FeedError("the reply is gzip data that its Content-Encoding omits; tell the site")
    return start


def _described(
    response: requests.Response,
    body: bytes | None,
    url: str,
    confirmed: Validators,
    moved_to: str | None,
) -> Download:
    headers, now = response.headers, time.time()
    validators = {**confirmed.headers, **caching.validators_in(headers, now)}
    return Download(
        body,
        headers.get("Content-Type"),
        url,
        Validators(validators, confirmed.issuer),
        moved_to,
        link=headers.get("Link", ""),
        lifetime=caching.lifetime(headers, now),
        surely_whole="Content-Length" in headers or "Transfer-Encoding" in headers,
    )


def _refresh_target(start: bytes) -> str:
    """Where a stub page points. A static host can redirect a moved feed in no other way."""
    if len(start) > _LONGEST_STUB or not _PAGE.match(start) or _MORE_THAN_A_STUB.search(start):
        return ""
    for tag in re.findall(r"(?i)<meta\s[^<>]*>", start.decode("latin-1")):
        if _IS_REFRESH.search(tag) and (target := _REFRESH_TARGET.search(tag)):
            return _AMPERSAND.sub("&", target[1])
    return ""


def _redirect_target(url: str, location: str, public_only: bool) -> str:
    # Headers arrive as Latin-1; this restores the bytes that were sent.
    location = quote(location.strip(" \t"), safe=PUNCTUATION, encoding="latin-1")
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


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _login(url: str, options: FetchOptions) -> tuple[bytes, bytes] | None:
    parts = urlsplit(url)
    name, password = unquote(parts.username or ""), unquote(parts.password or "")
    if password or (name and name != options.username):
        return name.encode(), password.encode()
    if options.username is not None:
        return options.username.encode(), (options.password or "").encode()
    return None


def _usual_proxy(url: str, proxies: dict[str, str]) -> str | None:
    proxy = select_proxy(url, proxies)
    return proxy if proxy and not should_bypass_proxies(url, None) else None
