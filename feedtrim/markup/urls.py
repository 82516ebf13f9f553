"""Addresses inside HTML: absolute, harmless and free of tracking."""

import re
from urllib.parse import unquote, urljoin

from feedtrim.text import is_web_address, lazy_re

LINK_SCHEMES = frozenset(
    "http https mailto tel sms ftp ftps magnet geo xmpp irc ircs gemini gopher news webcal".split()
)
LONGEST = 4096
PUNCTUATION = "%/:?#[]@!$&'()*+,;=~"  # what percent-encoding a whole address must leave alone

_SCHEME = lazy_re(r"([a-zA-Z][a-zA-Z0-9+.-]*):")
_IGNORED_BY_BROWSERS = lazy_re(r"[\x00-\x1f\x7f]")
_USERINFO = lazy_re(r"(?<=://)[^/?#]*@")
_TRACKING = lazy_re(
    r"(?:utm_\w*|mtm_\w+|pk_(?:campaign|kwd|source|medium)|mc_[ce]id|_hs(?:enc|mi)|__hs\w+|"
    r"(?:fb|g|d|ms|y|tw|tt|msc)clid|msclkid|[gw]braid|igshid|mkt_tok|vero_(?:id|conv)|_ga|_gl|"
    r"oly_(?:anon|enc)_id|ref_src|ck_subscriber_id)(?:=|$)",
    re.IGNORECASE,
)
_SIZE = lazy_re(r"(?:[\d.]+[wx])?")
_SRCSET_CANDIDATE = lazy_re(r"([^\s,]\S*)(?:(?<=,)|([^,]*))")


def scheme_of(url: str) -> str:
    match = _SCHEME.match(_IGNORED_BY_BROWSERS.sub("", url).strip())
    return match[1].lower() if match else ""


def resolve(url: str, base: str | None) -> str:
    """An absolute address unchanged, a relative one joined to `base`; empty if that fails."""
    url = url.strip()
    if not url or _SCHEME.match(url):
        return url
    if not base:
        return "https:" + url if url.startswith("//") else url
    try:
        return urljoin(without_userinfo(base), url)
    except ValueError:
        return ""


def host_and_path(url: str) -> tuple[str, str]:
    """As they are spelled, with any port and query. Both are empty for a relative address."""
    host, _, path = url.partition("://")[2].partition("/")
    return host, path


def without_userinfo(url: str) -> str:
    return _USERINFO.sub("", url, count=1) if "@" in url else url


def media_url(url: str, base: str | None) -> str:
    return _allowed(url, base, frozenset(("http", "https")))


def link_url(url: str, base: str | None) -> str:
    url = _allowed(url, base, LINK_SCHEMES)
    if "?" not in url:
        return url
    address, hash_sign, fragment = url.partition("#")
    path, _, query = address.partition("?")
    pairs = query.split("&")
    kept = [pair for pair in pairs if not _TRACKING.match(pair)]
    if len(kept) == len(pairs):
        return url
    return path + ("?" if kept else "") + "&".join(kept) + hash_sign + fragment


def srcset(value: str, base: str | None) -> list[tuple[str, str]]:
    """Each usable candidate's address and size."""
    if len(value) > LONGEST:
        return []
    candidates = _SRCSET_CANDIDATE.findall(value)
    found = ((media_url(url.rstrip(","), base), size.strip()) for url, size in candidates)
    return [(url.replace(" ", "%20"), size) for url, size in found if url and _SIZE.fullmatch(size)]


def _allowed(url: str, base: str | None, schemes: frozenset[str]) -> str:
    if len(url) > LONGEST:
        return ""
    if is_web_address(url):
        return url.rstrip()
    url = resolve(_IGNORED_BY_BROWSERS.sub("", url), base)
    scheme = scheme_of(url)
    return url if not scheme or scheme in schemes else ""


def shares(link: str, page: str | None) -> bool:
    """Whether a link hands this page's address to another site, as a share button does."""
    if "?" not in link or not page:
        return False
    host, path = host_and_path(page)
    query = unquote(link.partition("?")[2][:LONGEST])
    return bool(path) and f"{host}/{unquote(path)}" in query and host_and_path(link)[0] != host


def same_page(one: str, other: str) -> bool:
    first, second = (link_url(url, None).partition("#")[0] for url in (one, other))
    return first.split("://", 1)[-1].rstrip("/") == second.split("://", 1)[-1].rstrip("/")
