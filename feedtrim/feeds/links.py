"""Which links carry over, and where they point."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from urllib.parse import quote

from lxml import etree

from feedtrim.feeds.model import Element, Link
from feedtrim.feeds.namespaces import XML_BASE
from feedtrim.markup import urls
from feedtrim.text import is_web_address, lazy_re

_LEAD_BACK = frozenset(
    "self hub first last next prev previous current next-archive prev-archive service.feed "
    "http://schemas.google.com/g/2005#feed".split()
)
_MEDIA_TYPES = {
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "opus": "audio/ogg",
    "mp4": "video/mp4",
    "webm": "video/webm",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "png": "image/png",
    "gif": "image/gif",
    "webp": "image/webp",
    "pdf": "application/pdf",
}
_ACTIVE_SCHEMES = ("javascript", "vbscript", "data")
_LACKS_SCHEME = lazy_re(r"\s*www\.[\w-]+(?:\.[\w-]+)+(?:[/?#]|\s*$)")


def address(url: str, base: str | None) -> str:
    """Absolute if it can be, otherwise as it was; empty if following it would run something."""
    if _LACKS_SCHEME.match(url):
        url = f"https://{url.strip()}"
    url = urls.resolve(url, base)
    return url if is_web_address(url) or urls.scheme_of(url) not in _ACTIVE_SCHEMES else ""


def escaped(url: str, base: str | None) -> str:
    """For an address that is no entry's identity, and so can be made valid."""
    return quote(address(url, base), safe=urls.PUNCTUATION)


def relation(rel: str | None) -> str:
    rel = (rel or "").strip().removeprefix("http://www.iana.org/assignments/relation/")
    return (rel if ":" in rel else rel.lower()) or "alternate"


def leads_back(rel: str | None) -> bool:
    return not _LEAD_BACK.isdisjoint(relation(rel).split())


def resolved(extensions: Iterable[Element], base: str | None) -> tuple[Element, ...]:
    """Our copy of the feed lives elsewhere, so a relative picture or file would be lost."""
    return tuple(_resolved(e, base) if any(_relative_in(e)) else e for e in extensions)


def _relative_in(extension: Element) -> Iterator[tuple[Element, str]]:
    for element in extension.iter(etree.Element):
        for name in ("url", "href"):
            if (url := element.get(name)) and not is_web_address(url):
                yield element, name


def _resolved(extension: Element, base: str | None) -> Element:
    copy = deepcopy(extension)  # an entry that is written as it came needs the original
    for element, name in _relative_in(copy):
        element.set(name, address(element.get(name, ""), base_of(element, base)))
    return copy


def base_of(element: Element, base: str | None) -> str | None:
    """`base`, unless an xml:base on or above the element says otherwise."""
    return urls.resolve(stated, base) if (stated := element.base) else base


def default_base(folder: str | None, site: str, of_page: bool) -> str | None:
    """With no xml:base. Readers look for a page from the site's link; a file lies by the feed.

    A feed on another host than its site is a copy, and nothing lies by it.
    """
    if not is_web_address(site):
        return folder
    is_at_home = folder and folder.split("/")[2:3] == site.split("/")[2:3]
    return folder if is_at_home and not of_page else site


def folder_of(url: str | None) -> str | None:
    """All of a feed's address that a relative link can need: no login, file name or query."""
    return urls.resolve(".", url) if url and is_web_address(url) else None


def make_link(attributes: dict[str, str], base: str | None) -> Link | None:
    """From the attributes of an Atom link, or of an RSS enclosure."""
    rel = relation(attributes.pop("rel", None))
    href = address(attributes.pop("href", "") or attributes.pop("url", ""), base)
    if not href or leads_back(rel):
        return None
    kept = tuple(
        (name, value.strip())
        for name, value in attributes.items()
        if name in ("type", "title", "length", "hreflang") or (name[0] == "{" and name != XML_BASE)
    )
    return Link(rel, href, kept)


def is_feed(link: Link) -> bool:
    kind = dict(link.attributes).get("type", "")
    return link.rel == "alternate" and any(word in kind for word in ("rss", "atom", "feed", "rdf"))


def page_of(links: Iterable[Link]) -> str:
    alternates = [link for link in links if link.rel == "alternate"]
    pages = [link for link in alternates if "html" in dict(link.attributes).get("type", "html")]
    return next((link.href for link in pages + alternates), "")


def link_attributes(link: Link) -> dict[str, str]:
    """Without a type or length that would make the feed invalid."""
    attributes = {"href": link.href, "rel": link.rel, **dict(link.attributes)}
    if not re.fullmatch(r"[0-9]+", attributes.get("length", "0")):
        del attributes["length"]
    if "/" not in attributes.get("type", "/"):
        del attributes["type"]
    return attributes


def enclosure_type(url: str) -> str:
    """From a table of our own, as the system's differs from one machine to the next."""
    suffix = re.split("[?#]", url)[0].rpartition(".")[2].lower()
    return _MEDIA_TYPES.get(suffix, "application/octet-stream")
