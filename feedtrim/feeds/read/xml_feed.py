"""RSS and Atom trees to the model."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from itertools import islice

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import text_of
from feedtrim.feeds.memory import Memory, digest
from feedtrim.feeds.model import Details, Element, Entry, Feed, Format, Image, language_tag, replace
from feedtrim.feeds.read import adapter, limits, xml_entry
from feedtrim.feeds.read.children import ARTICLES, Children, entries_of
from feedtrim.feeds.read.xml_entry import Place, links_of, people, raw_text
from feedtrim.markup.urls import without_userinfo
from feedtrim.text import is_web_address

# Entries this near to a kept one may be compared with it, to find the feed's furniture.
_NEAR = 30


class XmlFeed:
    """A feed whose entries are read only as far as they are needed."""

    def __init__(self, root: Element, url: str | None) -> None:
        format: Format = "atom" if ns.split(root.tag)[1].lower() == "feed" else "rss"
        channel = root if format == "atom" else next(root.iterchildren("{*}channel"), None)
        if channel is None:
            raise FeedError(
                "this document has no <channel>, so it is not a feed; check the address"
            )
        found = list(islice(entries_of(root), limits.MOST_ENTRIES + 1))
        limits.check_entries(len(found))
        own = Children(channel, format, also_read=("image",))
        if channel is not root:  # RSS 0.90 and 1.0 keep the image beside the channel
            own.named["image"] = [*root.iterchildren("{*}image"), *own.all("image")]
        self._items = [Children(element, dialect, ARTICLES) for element, dialect in found]
        self._place = _place(own, url)
        self._language = adapter.language_of(own)
        self._head = _head(adapter.read_channel(format, own), own, root, self._place)
        self.title, self.ttl = self._head.title, self._head.ttl
        self.entries = [xml_entry.outline(item, self._place) for item in self._items]

    def outline(self) -> Feed:
        return replace(self._head, entries=tuple(self._dated)).outline()

    def read(self, since: datetime | None = None, memory: Memory | None = None) -> Feed:
        """Entries from before `since` are left as outlines, and are not fit to be written."""
        items = self._items
        entries = list(self._dated if since else self.entries)
        kept = [
            n
            for n, entry in enumerate(entries)
            if not (since and entry.date and entry.date < since)
            or xml_entry.is_known_by_details(entry, items[n])
        ]
        for n in _around(kept, len(entries)):
            entries[n] = xml_entry.with_bodies(entries[n], items[n], self._place)
        digests = {n: self._digest(items[n]) for n in kept} if memory else {}
        known = {n: memory and memory.details(digests[n]) for n in kept}
        unknown = [items[n] for n in kept if not known[n]]
        sources = {n: source for n in kept if (source := xml_entry.atom_source(items[n]))}
        fresh, credits = iter(self._details(unknown)), self._details(sources.values())
        for n in kept:
            details = known[n] or next(fresh)
            entries[n] = xml_entry.with_details(entries[n], details, items[n], self._place)
            if memory:
                memory.keep_details(digests[n], details)
                entries[n] = replace(entries[n], digest=digests[n])
        for (n, source), details in zip(sources.items(), credits, strict=True):
            entries[n] = xml_entry.credited(entries[n], details, source, self._place)
        return replace(self._head, entries=tuple(entries))

    @cached_property
    def _dated(self) -> list[Entry]:
        dated = []
        for entry, item in zip(self.entries, self._items, strict=True):
            published, updated = adapter.dates_of(self._head.format, item, self._language)
            title = item.text("title")
            dated.append(replace(entry, title=title, published=published, updated=updated))
        return dated

    def _details(self, owners: Iterable[Children]) -> list[Details]:
        return adapter.read_details(self._head.format, list(owners), self._language)

    def _digest(self, item: Children) -> str:
        xml = etree.tostring(item.parent, encoding="utf-8", with_tail=False)
        return digest(f"{self._context}{item.parent.base}", xml)

    @cached_property
    def _context(self) -> str:
        """All else that reading an entry depends on."""
        return repr((self._head.format, self._language, self._place))


def _around(positions: list[int], count: int) -> Iterable[int]:
    reached = 0
    for position in positions:
        start, reached = max(reached, position - _NEAR), min(count, position + _NEAR + 1)
        yield from range(start, reached)


def _head(feed: Feed, own: Children, root: Element, place: Place) -> Feed:
    """Complete what feedparser read of the feed itself."""
    channel = own.parent
    base = place.base(channel)
    feed_links = links_of(own, Place.of(place.address))
    image = feed.image if feed.image and feed.image.url else Image(own.text("logo"))
    image = image._replace(url=links.escaped(image.url, base), link=links.escaped(image.link, base))
    return replace(
        feed,
        id=raw_text(own.first("id")),
        link=place.site,
        link_is_relative=_site(own, Place.of("")) != place.site,
        links=tuple(link for link in feed_links if not links.is_feed(link)),
        language=language_tag(feed.language, channel.get(ns.XML_LANG), root.get(ns.XML_LANG)),
        icon=links.escaped(own.text("icon", "atom:icon"), base),
        image=image if image.url else None,
        ttl=int(ttl) * 60 if re.fullmatch("[0-9]{1,9}", ttl := own.text("ttl")) else None,
        authors=people(feed.authors, own, base),
        contributors=people(feed.contributors, own, base),
        extensions=links.resolved(own.extensions, base),
        rss_only=tuple(own.rss_only),
        original=channel,
    )


def _place(own: Children, url: str | None) -> Place:
    address = re.split("[?#]", without_userinfo(url or _stated_address(own)))[0]
    return Place.of(address, _site(own, Place.of(address)))


def _site(own: Children, place: Place) -> str:
    return links.page_of(link for link in links_of(own, place) if not links.is_feed(link))


def _stated_address(own: Children) -> str:
    """For a feed from a file or a pipe: where it says that it lives, or else its site."""
    for rel in ("self", "alternate"):
        for element in own.all("link", "atom:link"):
            url = (element.get("href") or text_of(element)).strip()
            if links.relation(element.get("rel")) == rel and is_web_address(url):
                return url
    return ""
