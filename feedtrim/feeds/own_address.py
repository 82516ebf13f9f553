"""A link to a source's own address leads back to the full feed, and may be a key to it."""

import re
from collections.abc import Iterable
from html import unescape
from typing import TypeVar
from urllib.parse import unquote

from lxml import etree

from feedtrim.feeds.model import Element, Entry, Feed, Link, Metadata, Person, replace
from feedtrim.feeds.namespaces import split
from feedtrim.markup.urls import link_url, without_userinfo
from feedtrim.text import lazy_re

Owner = TypeVar("Owner", bound=Metadata)

# Any schemes, as in feed:https://host and itpc://host, then the login, host, path and query.
_ADDRESS = lazy_re(
    r"\s*(?:[a-z]+:){0,2}//(?:[^/?#]*@)?(?:www\.)?([^/?#\s]*)([^?#]*)\??([^#]*)", re.IGNORECASE
)
# In sanitised HTML, where links do not nest and values are in double quotes.
_ANCHOR_TAG = lazy_re(r"""<a(?:\s+[\w-]+(?:="[^"]*"|=[^\s">]+)?)*\s*>|</a>""")
_HREF = lazy_re(r'\shref="([^"]*)"')
_IDS = ("id", "guid", "identifier")


def home_page(url: str) -> str:
    return "/".join(re.split("[/?#]", without_userinfo(url))[:3]) + "/"


def _essence(url: str) -> tuple[str, ...]:
    """The same for every spelling of one address."""
    if not (parts := _ADDRESS.match(url)):
        return ()
    host = re.sub(":(?:80|443)$", "", parts[1].lower())
    query = parts[3] and link_url(f"https://{host}/?{parts[3]}", None).partition("?")[2]
    pairs = sorted(unquote(pair.strip()) for pair in query.split("&") if pair)
    return host, _path(parts), *pairs


def _path(parts: re.Match[str]) -> str:
    return unquote(parts[2].strip()).rstrip("/")


class OwnAddresses:
    def __init__(self, urls: Iterable[str] = ()) -> None:
        # An address that is a bare host is the site's as well.
        self._essences = {essence for essence in map(_essence, urls) if any(essence[1:])}
        self._paths = {essence[1] for essence in self._essences}

    def __repr__(self) -> str:
        return repr(sorted(self._essences))

    def __contains__(self, url: str) -> bool:
        parts = _ADDRESS.match(url) if "//" in url else None
        # The path is much the quicker to compare, and nearly always settles it.
        return parts is not None and _path(parts) in self._paths and _essence(url) in self._essences

    def dropped_from(self, feed: Feed) -> Feed:
        """Every link but those inside HTML, which is `unlinked` once it has been sanitised."""
        if not self._essences:
            return feed
        feed = self._owner(feed)
        if feed.link in self:
            site = home_page(feed.link)
            feed = replace(feed, link=site, links=(Link("alternate", site), *feed.links))
        image = feed.image if feed.image and feed.image.url not in self else None
        return replace(
            feed,
            icon=self._other(feed.icon),
            image=image and image._replace(link=self._other(image.link)),
            entries=tuple(self._entry(entry, feed.link) for entry in feed.entries),
        )

    def unlinked(self, html: str) -> str:
        """The link goes, and its text stays."""
        if not self._essences or not self._is_linked_from(html):
            return html
        is_own = False

        def keep(tag: re.Match[str]) -> str:
            nonlocal is_own
            if tag[0] == "</a>":
                was_own, is_own = is_own, False
                return "" if was_own else tag[0]
            is_own = self._is_linked_from(tag[0])
            return "" if is_own else tag[0]

        return _ANCHOR_TAG.sub(keep, html)

    def unlinked_within(self, extensions: tuple[Element, ...]) -> tuple[Element, ...]:
        for extension in extensions if self._essences else ():
            for element in extension.iter(etree.Element):
                if element.text and "<a" in element.text:
                    element.text = self.unlinked(element.text)
        return extensions

    def _is_linked_from(self, html: str) -> bool:
        return any(unescape(href) in self for href in _HREF.findall(html))

    def _entry(self, entry: Entry, site: str) -> Entry:
        kept = self._owner(entry)
        if entry.link in self:
            # With no guid, readers know an entry by its link.
            kept = replace(kept, link="") if entry.id else replace(kept, links=entry.links)
        if not (entry.source or entry.comments or entry.unlinked_page):
            return kept
        source = entry.source and entry.source._replace(
            url=site if entry.source.url in self else entry.source.url,
            details=self._elements(entry.source.details),
        )
        return replace(
            kept,
            source=source,
            comments=self._other(entry.comments),
            unlinked_page=self._other(entry.unlinked_page),
        )

    def _owner(self, owner: Owner) -> Owner:
        return replace(
            owner,
            links=tuple(
                link._replace(extensions=self._elements(link.extensions))
                if link.extensions
                else link
                for link in owner.links
                if link.href not in self
            ),
            authors=tuple(map(self._person, owner.authors)),
            contributors=tuple(map(self._person, owner.contributors)),
            categories=tuple(
                category._replace(scheme="") if category.scheme in self else category
                for category in owner.categories
            ),
            extensions=self._elements(owner.extensions),
            rss_only=self._elements(owner.rss_only),
        )

    def _person(self, person: Person) -> Person:
        if not (person.uri or person.extensions):
            return person
        return person._replace(
            uri=self._other(person.uri), extensions=self._elements(person.extensions)
        )

    def _other(self, url: str) -> str:
        return "" if url in self else url

    def _elements(self, elements: Iterable[Element]) -> tuple[Element, ...]:
        return tuple(filter(self._survives, elements))

    def _survives(self, element: Element) -> bool:
        """Takes the links out of an element. False if it was nothing but a link."""
        if not isinstance(element.tag, str):
            return True
        for child in list(element) if len(element) else ():
            if not self._survives(child) and not (child.tail or "").strip():
                element.remove(child)
        attributes = [name for name, value in element.items() if "//" in value and value in self]
        for name in attributes:
            del element.attrib[name]
        text = (element.text or "").strip()
        if " " not in text and "//" in text and text in self and split(element.tag)[1] not in _IDS:
            element.text = ""
            return len(element) > 0
        return not attributes or bool(text) or len(element) > 0
