"""Find the passwords and tokens in a source's address, and keep them out of what we write."""

import re
from collections.abc import Collection, Iterable
from html import escape
from itertools import pairwise
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from feedtrim.config.options import FetchOptions
from feedtrim.markup.urls import without_userinfo

_CREDENTIAL_NAME = re.compile(
    r"token|secret|passw|auth(?!or)|credential|session|signature|private|"
    r"(?:api|access|feed|rss|user|pass|^|[_-])key$|^(?:pw|pwd|pass|sig|jwt)$",
    re.IGNORECASE,
)
# Parameters that name something public, such as a YouTube channel, however random they look.
_PUBLIC_NAME = re.compile(
    r"(?:(?:play)?list|channel|show|program|podcast|blog|series|collection|profile)s?(?:_?id)?|"
    r"q|url",
    re.IGNORECASE,
)
_PRIVATE_FOLDER = re.compile(r"private|secret|tokens?|key|auth|members?|premium", re.IGNORECASE)
_NAMES_ITSELF = re.compile("secret|token", re.IGNORECASE)
_FILE_TYPE = re.compile(r"\.(?:xml|rss|atom|json|rdf|php)$")
_URL = re.compile(r"""https?://[^\s<>"']+""", re.IGNORECASE)
_REDACTED = "redacted"


def _is_distinctive(value: str) -> bool:
    """Too odd to turn up in a feed by chance."""
    return len(value) >= 16 or (len(value) >= 8 and not value.isalpha() and not value.isdigit())


def _is_wording(value: str) -> bool:
    return len(value) < 8 or re.fullmatch(r"[a-z_-]+", value) is not None


def _looks_random(value: str) -> bool:
    """Tokens keep switching between digits, capitals and small letters; "channel4news" does not."""
    if len(value) < 12 or not re.fullmatch(r"[\w.~=+%-]+", unquote(value), re.ASCII):
        return False
    runs = " ".join(re.findall(r"[a-zA-Z0-9]{8,}", value))
    digit_switches = len(re.findall(r"\d(?=[a-zA-Z])|[a-zA-Z](?=\d)", runs))
    case_switches = len(re.findall(r"[a-z][A-Z]", runs))
    switches = digit_switches + case_switches
    if digit_switches and (
        switches >= min(5, max(3, len(runs) / 4))
        or (len(runs) >= 16 and len(re.findall(r"\d", runs)) > 4)
        or _NAMES_ITSELF.search(value)
    ):
        return True
    return len(value) >= 20 and case_switches >= len(value) / 4


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")


def _origin(parts: SplitResult) -> str:
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _path_tokens(path: str) -> list[tuple[str, bool]]:
    """Each folder or file name that may be a token, and whether it surely is."""
    names = [_FILE_TYPE.sub("", name) for name in path.split("/")]
    found, public = [], False
    for before, name in pairwise(names):
        public = public or before in ("s", "c") or _PUBLIC_NAME.fullmatch(before) is not None
        announced = _PRIVATE_FOLDER.fullmatch(before) is not None and not _is_wording(name)
        if announced or _looks_random(name):
            # Podcast hosts put a show's public id first, or after a folder such as /shows/.
            is_sure = announced or (bool(before) and not public)
            found.append((name, is_sure and _looks_random(name)))
    return found


def public_base(url: str) -> str:
    return re.split("[?#]", without_userinfo(url))[0]


def without_login_or_query(path: str) -> str:
    """What looks like a file's path may be an address that was typed without its scheme."""
    return path.partition("?")[0].rpartition("@")[2]


def masked(url: str) -> str:
    """For a person to recognise: the address with its secrets taken out."""
    if "://" not in url:
        return without_login_or_query(url)
    return Secrets([url]).scrub(url.replace(" ", "%20"))


class Secrets:
    """`known` adds values that are secret for certain, such as a password from the config."""

    def __init__(self, urls: Iterable[str], known: Iterable[str] = ()) -> None:
        self._has_login = False
        self._passwords: set[str] = set()
        self._parameters: set[str] = set()
        # A random name in the path may be a public id, which other hosts need in their addresses.
        self._on_host: set[tuple[str, str]] = set()
        self._paths: dict[str, str] = {}  # as an id such as tag:host,2005:/feed/TOKEN repeats them
        certain = set(known) - {""}
        for url in urls:
            certain |= self._examine(_split(url), certain)
        spellings = {
            spelling
            for value in certain
            if _is_distinctive(value)
            for plain in (value, unquote(value))
            for spelling in (plain, quote(plain, safe=""), escape(plain), escape(escape(plain)))
        }
        self._everywhere = sorted(spellings, key=len, reverse=True)

    def _examine(self, parts: SplitResult, known: set[str]) -> set[str]:
        host = parts.hostname or ""
        certain = {parts.password or parts.username or ""}
        if parts.password:
            self._passwords.add(parts.password)
        if parts.username or known:
            self._has_login = True
        for name, sure in _path_tokens(parts.path):
            self._on_host.add((host, name))
            if folder := parts.path.partition(name)[0].strip("/"):
                self._paths[f"{folder}/{name}"] = f"{folder}/{_REDACTED}"
            certain.add(name if sure else "")
        self._on_host |= {(host, value) for value in known if f"/{value}" in parts.path}
        for pair in [*re.split("[&;]", parts.query), *parts.path.split(";")[1:]]:
            name, equals, value = pair.partition("=") if "=" in pair else ("", "", pair)
            if value and (
                _CREDENTIAL_NAME.search(name)
                or value in known
                or (_looks_random(value) and not _PUBLIC_NAME.fullmatch(name))
            ):
                self._parameters |= {pair, name + equals + quote(unquote(value), safe="")}
                certain.add(value)
        return certain - {""}

    def scrub(self, text: str) -> str:
        if self._has_login or self._parameters or self._on_host:
            text = _URL.sub(lambda match: self._scrub_url(match[0]), text)
        for path, redacted in self._paths.items():
            text = text.replace(path, redacted)
        for value in self._everywhere:
            text = text.replace(value, _REDACTED)
        return text

    def _scrub_url(self, url: str) -> str:
        if self._has_login:
            url = without_userinfo(url)
        for password in self._passwords:
            url = re.sub(rf"(?<==){re.escape(password)}(?![\w%-])", _REDACTED, url)
        for pair in self._parameters:
            if pair in url:
                # In XML that holds HTML, "&" is escaped twice.
                separator, exact = r"&(?:amp;|#0*38;)*", re.escape(pair)
                url = re.sub(rf"(?<=\?){exact}{separator}(?!quot;|lt;|gt;)", "", url)
                url = re.sub(rf"(?:{separator}|[?;]){exact}(?![\w%-])", "", url)
        for host, token in self._on_host:
            if token in url:
                if _split(url).hostname == host:
                    url = re.sub(rf"(?<=[/=]){re.escape(token)}(?![\w-])", _REDACTED, url)
                else:
                    url = re.sub(rf"(?<=token=|..key=|.auth=){re.escape(token)}", _REDACTED, url)
        return url

    def holds_token(self, text: str) -> bool:
        return any(token in text for _, token in self._on_host if _is_distinctive(token))


def secrets_of(
    urls: Iterable[str], fetch: FetchOptions, variables: Collection[str] = ()
) -> Secrets:
    """All that is secret about one feed. `variables` are the values that ${VAR} put in its URLs."""
    urls = list(urls)
    hosts = " ".join(_origin(_split(url)) + "/" for url in urls)
    known = [value for value in variables if "://" not in value and value not in hosts]
    for parts in (_split(value) for value in variables if "://" in value):  # a whole address
        pieces = [value for _, value in parse_qsl(parts.query)] + parts.path.split("/")
        known += [p for p in pieces if not _is_wording(_FILE_TYPE.sub("", p))]
    known.append(fetch.password or "")
    for name, value in (fetch.headers or {}).items():
        if _CREDENTIAL_NAME.search(name) or name.lower() in ("authorization", "cookie"):
            known += [value, *filter(_looks_random, re.split(r"[\s;=]+", value))]
    return Secrets(urls, known)
