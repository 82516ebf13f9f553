"""The model to RSS 2.0 or Atom 1.0, through feedgen. An entry's excerpt is its `summary`."""

import os
import threading
from collections.abc import Iterable
from typing import NamedTuple

from feedgen.feed import FeedGenerator
from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.model import Element, Entry, Feed, Format
from feedtrim.feeds.write import atom, rss
from feedtrim.feeds.write.amend import PLACEHOLDER, Amendments
from feedtrim.text import SIGNATURE

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_MOST_PREFIXES = 100  # any others are declared where they are used
# feedgen switches the whole process's locale to write an RSS date.
_locale_lock = threading.Lock()


class Written(NamedTuple):
    """A document in pieces, so that those of unchanged entries can be used again."""

    head: bytes
    entries: list[bytes]
    tail: bytes


class Writer:
    def __init__(self, feed: Feed, format: Format, self_url: str | None) -> None:
        self._feed, self._format, self._self_url = feed, format, self_url
        self._prefixes = _prefixes(feed, format)
        self._inherited = rss.inherited_authors(feed)

    @property
    def context(self) -> str:
        """All that an entry's piece depends on, besides the entry."""
        feed, authors = self._feed, [author[:3] for author in self._inherited]
        return repr((self._format, feed.format, feed.language, self._prefixes, authors))

    def write(self, entries: Iterable[Entry]) -> Written:
        """With these entries, which may be only some of the feed's."""
        feed, is_rss = self._feed, self._format == "rss"
        generator, divider = self._generator(), _Divider()
        (rss.fill_channel if is_rss else atom.fill_feed)(generator, feed)
        generator.add_entry(divider, order="append")
        for entry in entries:
            target = generator.add_entry(order="append")
            if is_rss:
                rss.fill_item(target, entry, feed, self._inherited)
            else:
                atom.fill_entry(target, entry, feed)
            generator.add_entry(divider, order="append")
        with _locale_lock:
            serialise = generator.rss_str if is_rss else generator.atom_str
            xml: bytes = serialise(pretty=True, xml_declaration=False)
        head, *pieces, tail = xml.split(etree.tostring(divider.rss_entry()))
        head = _DECLARATION + SIGNATURE.encode() + b"\n" + head.rstrip()
        return Written(head, [piece.rstrip() for piece in pieces], tail)

    def _generator(self) -> FeedGenerator:
        generator = FeedGenerator()
        generator.register_extension("amend", Amendments, Amendments)
        generator.amend.prefixes = self._prefixes
        generator.title(PLACEHOLDER)
        generator.generator("feedtrim")
        generator.language(self._feed.language or None)
        generator.rights(self._feed.rights or None)
        if self._self_url:
            generator.link(href=self._self_url, rel="self", type=f"application/{self._format}+xml")
        return generator


class _Divider:
    """Passes for one of feedgen's entries, and writes a comment that no source can foresee."""

    def __init__(self) -> None:
        self._text = os.urandom(12).hex()

    def register_extension(self, *arguments: object) -> None:
        pass

    def rss_entry(self) -> Element:
        return etree.Comment(self._text)

    atom_entry = rss_entry


def _prefixes(feed: Feed, format: Format) -> dict[str, str]:
    """Declared once at the top, as some podcast apps expect, under the source's own prefixes."""
    prefixes = {"dc": ns.DC} if format == "rss" else {}
    for element in (e for owner in (feed, *feed.entries) for e in owner.extensions):
        if (prefix := element.prefix) and prefix not in prefixes and len(prefixes) < _MOST_PREFIXES:
            prefixes[prefix] = ns.split(element.tag)[0]
    return {prefix: uri for prefix, uri in sorted(prefixes.items()) if uri != ns.ATOM}
