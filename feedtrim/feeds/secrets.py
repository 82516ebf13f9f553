"""Whether a text gives away a password, or a part of a source's address that could be a token."""

import re
from collections.abc import Collection, Iterable
from html import escape
from urllib.parse import quote, quote_plus, unquote, urlsplit

from feedtrim.config.credentials import credential_headers, names_a_credential, possible_tokens
from feedtrim.config.options import FetchOptions
from feedtrim.feeds.own_address import home_page
from feedtrim.text import lazy_re

_LABELLED = lazy_re(r"(?<![\w-])([\w-]+)[=:]([^&;/?]+)")  # ?token=VALUE, /secret:VALUE
_AFTER_A_WARNING = lazy_re(r"/(?:private|secret|token|key|auth)/([A-Za-z0-9]{14,})")
# Blogger and YouTube have no private feeds, and their site links do not show these ids.
_PUBLIC_ID = lazy_re(r"^/feeds/\d+/(?:posts|comments)/|\b(?:channel|playlist)_id=[\w-]+")
_ENCODED_AGAIN = lazy_re(r"%(?:25)+(?=[0-9a-f]{2})")
_FEED_NAMES = ("feed", "rss", "atom")
_NEVER_BY_CHANCE = 12  # characters


class Secrets:
    """`variables` are the values that ${VAR} put into the addresses and headers."""

    def __init__(
        self,
        urls: Collection[str] = (),
        fetch: FetchOptions | None = None,
        variables: Iterable[str] = (),
    ) -> None:
        self._certain = _configured(fetch) if fetch else set()
        self._doubtful: set[str] = set()  # public after all, if the feed's site link shows them
        self._paths = set(map(_path, urls))
        self._stems = set(map(_stem, self._paths))
        for url in urls:
            self._examine(url)
        origins = " ".join(map(home_page, urls))
        for value in variables if urls else ():
            if value not in origins:
                (self._doubtful if "://" in value else self._certain).add(value)

    def __bool__(self) -> bool:
        return bool(self._certain or self._doubtful)

    def _examine(self, url: str) -> None:
        parts = urlsplit(url)
        self._certain |= _login(url)
        rest = _PUBLIC_ID.sub("", f"{parts.path}?{parts.query}")
        subdomains = [n for n in (parts.hostname or "").split(".")[:-2] if n[:4] != "xn--"]
        self._doubtful |= possible_tokens(" ".join([*subdomains, unquote(rest)]))
        self._doubtful.update(_AFTER_A_WARNING.findall(rest))
        for name, value in _LABELLED.findall(rest):
            tokens = possible_tokens(value := unquote(value))
            # Some sites repeat the query, token and all, in their site link. Reddit's is "feed".
            if names_a_credential(name) or (name == "feed" and tokens):
                is_wording = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*|[\d-]{,5}", value)
                self._certain |= tokens or {f"{name}={value}" if is_wording else value}

    def shown_in(self, text: str, site_links: Iterable[str]) -> bool:
        public = unquote(" ".join(map(self._public_part, site_links))).lower()
        secrets = self._certain | {part for part in self._doubtful if part.lower() not in public}
        text = text.lower() if secrets else ""
        if "%25" in text:  # each tracker that an address passes through encodes it once more
            text += "\n" + _ENCODED_AGAIN.sub("%", text)
        return any(_holds(text, spelling) for value in secrets for spelling in _spellings(value))

    def _public_part(self, site_link: str) -> str:
        """A near-copy of the feed's address proves nothing. "/jo/releases" is a page, though."""
        path = _path(site_link)
        if _stem(path) not in self._stems:
            return site_link
        if not path:
            return home_page(site_link)
        folder, _, name = _stem(path).rpartition("/")
        return "" if path in self._paths or name in _FEED_NAMES else home_page(site_link) + folder


def _path(url: str) -> str:
    path = re.split("[?#]", url)[0].partition("//")[2].partition("/")[2]
    return unquote(path).rstrip("/").lower()


def _stem(path: str) -> str:
    return re.sub(r"\.\w{2,4}$", "", path)


def _login(url: str) -> set[str]:
    parts = urlsplit(url)
    name, password = unquote(parts.username or ""), unquote(parts.password or "")
    return ({password or name} | possible_tokens(name)) - {""}


def _configured(fetch: FetchOptions) -> set[str]:
    found = {fetch.password or fetch.username or "", *_login(fetch.proxy or "")}
    found |= possible_tokens(fetch.username or "")
    for value in credential_headers(fetch.headers).values():
        found |= {value.rpartition(" ")[2], *possible_tokens(value)}  # as in "Bearer VALUE"
    return found - {""}


def _spellings(value: str) -> set[str]:
    """As it may stand in an address, in XML, and in HTML inside XML."""
    plain = {value, *(encode(value, errors="replace") for encode in (quote, quote_plus))}
    once = plain | {escape(value, quote=False), escape(value).replace("&#x27;", "'")}
    return {text.lower() for each in once for text in (each, escape(each, quote=False))}


def _holds(text: str, secret: str) -> bool:
    if len(secret) >= _NEVER_BY_CHANCE or secret not in text:
        return secret in text
    whole_word = rf"(?:(?<![^\W_])|(?<=%[0-9a-f]{{2}})){re.escape(secret)}(?![^\W_])"
    return re.search(whole_word, text) is not None
