"""The model to RSS 2.0 or Atom 1.0, through feedgen. An entry's excerpt is its `summary`."""

import threading

from feedgen.feed import FeedGenerator

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.model import Feed, Format
from feedtrim.feeds.write.amend import PLACEHOLDER, Amendments
from feedtrim.feeds.write.atom import fill_atom
from feedtrim.feeds.write.rss import fill_rss
from feedtrim.text import SIGNATURE

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_MOST_PREFIXES = 100  # any others are declared where they are used
# feedgen switches the whole process's locale to write an RSS date.
_locale_lock = threading.Lock()


def write(feed: Feed, format: Format, self_url: str | None) -> bytes:
    generator = FeedGenerator()
    generator.register_extension("amend", Amendments, Amendments)
    generator.amend.prefixes = _prefixes(feed, format)
    generator.title(PLACEHOLDER)
    generator.generator("feedtrim")
    generator.language(feed.language or None)
    generator.rights(feed.rights or None)
    if self_url:
        generator.link(href=self_url, rel="self", type=f"application/{format}+xml")
    (fill_rss if format == "rss" else fill_atom)(generator, feed)
    with _locale_lock:
        serialise = generator.rss_str if format == "rss" else generator.atom_str
        xml: bytes = serialise(pretty=True, xml_declaration=False)
    return _DECLARATION + SIGNATURE.encode() + b"\n" + xml


def _prefixes(feed: Feed, format: Format) -> dict[str, str]:
    """Declared once at the top, as some podcast apps expect, under the source's own prefixes."""
    prefixes = {"dc": ns.DC} if format == "rss" else {}
    for element in (e for owner in (feed, *feed.entries) for e in owner.extensions):
        if (prefix := element.prefix) and prefix not in prefixes and len(prefixes) < _MOST_PREFIXES:
            prefixes[prefix] = ns.split(element.tag)[0]
    return {prefix: uri for prefix, uri in sorted(prefixes.items()) if uri != ns.ATOM}
