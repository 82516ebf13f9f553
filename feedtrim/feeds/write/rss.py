"""Fill a feedgen feed for RSS 2.0."""

import re
from collections.abc import Callable
from email.utils import format_datetime
from html import escape
from typing import Any

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import untyped_text
from feedtrim.feeds.dates import as_rfc_3339
from feedtrim.feeds.extensions import is_active
from feedtrim.feeds.links import enclosure_type, escaped, link_attributes
from feedtrim.feeds.model import Date, Element, Entry, Feed, Metadata, Person
from feedtrim.feeds.write.amend import PLACEHOLDER, Amendments

_CREATOR = f"{{{ns.DC}}}creator"
_OTHER_DATES = (f"{{{ns.DC}}}date", f"{{{ns.DC_TERMS}}}modified")
_IMAGE_WIDTH, _IMAGE_HEIGHT = 144, 400  # the most that RSS allows


def fill_rss(generator: Any, feed: Feed) -> None:
    amend: Amendments = generator.amend
    site = feed.link or _origin(feed)
    generator.link(href=PLACEHOLDER, rel="alternate")  # the last link added is the channel's
    generator.description(PLACEHOLDER)
    generator.docs("")
    amend.texts["title"] = _untyped(feed.title)
    amend.texts["link"] = _as_uri(site)
    # Readers take a description for HTML.
    has_tag = re.search(r"<[a-zA-Z/!]", feed.subtitle)
    amend.texts["description"] = escape(feed.subtitle, quote=False) if has_tag else feed.subtitle
    amend.texts["lastBuildDate"] = _spelling(feed.updated)
    amend.texts["pubDate"] = _spelling(feed.published)
    if image := feed.image:
        fits = 0 < image.width <= _IMAGE_WIDTH and 0 < image.height <= _IMAGE_HEIGHT
        generator.image(
            url=image.url,
            title=_untyped(image.title or feed.title or site),
            link=image.link or _as_uri(site),
            width=str(image.width) if fits else None,
            height=str(image.height) if fits else None,
            description=escape(image.description, quote=False),
        )
    if feed.icon:
        amend.add(f"{{{ns.ATOM}}}icon", feed.icon)
    _fill_shared(generator, feed, feed.authors, "managingEditor")
    for entry in feed.entries:
        _fill_item(generator.add_entry(order="append"), entry, feed)


def _fill_item(item: Any, entry: Entry, feed: Feed) -> None:
    amend: Amendments = item.amend
    address = _as_uri if feed.format == "atom" else str
    item.title(_untyped(entry.title))
    item.description(entry.summary)
    if not entry.title and not entry.summary:
        item.description(PLACEHOLDER)
        amend.texts["description"] = ""
    if any(link.href == entry.link for link in entry.links):
        item.link(href=address(entry.link))
    if entry.id:
        item.guid(entry.id, permalink=entry.is_permalink == "true")
        amend.implicit_permalink = entry.is_permalink is None
    item.comments(entry.comments)
    if source := entry.source:
        if source.url:
            item.source(source.url, _untyped(source.title or source.url))
        elif source.title:
            amend.add(f"{{{ns.DC}}}source", source.title)
    if entry.rights and not _carries(entry, f"{{{ns.DC}}}rights"):
        amend.add(f"{{{ns.DC}}}rights", entry.rights)
    if entry.language not in ("", feed.language):
        amend.attributes[ns.XML_LANG] = entry.language

    if entry.id is None and feed.format == "rss" and entry.link:
        # With no guid, newsboat knows an entry by its link and its date as spelled.
        amend.texts["pubDate"] = entry.raw_pubdate
    else:
        amend.texts["pubDate"] = _spelling(entry.published) or _spelling(entry.updated)
    if not _carries(entry, *_OTHER_DATES) and (updated := as_rfc_3339(entry.updated)):
        amend.add(f"{{{ns.ATOM}}}updated", updated)
    # Atom's entries inherit their feed's authors; RSS items do not.
    inherited = feed.authors if feed.format == "atom" else ()
    _fill_shared(item, entry, entry.authors or inherited, "author", address)


def _fill_shared(
    target: Any,
    owner: Metadata,
    authors: tuple[Person, ...],
    contact: str,
    address: Callable[[str], str] = str,
) -> None:
    amend: Amendments = target.amend
    target.category([{"term": _untyped(c.term), "scheme": c.scheme} for c in owner.categories])
    for author in authors:
        # RSS has room for one author, who must have an e-mail address.
        if author.has_email and contact not in amend.texts:
            amend.texts[contact] = author.email + (f" ({author.name})" if author.name else "")
        else:
            amend.add(_CREATOR, _untyped(author.name or author.email))
    amend.carry(map(_contributor, owner.contributors))
    own_page = next((link for link in owner.links if link.href == owner.link), None)
    for link in owner.links:
        attributes = link_attributes(link)
        if link.rel == "enclosure" and isinstance(owner, Entry):
            kind = attributes.get("type") or enclosure_type(link.href)
            length = attributes.get("length", "0")
            amend.add(
                "enclosure", None, {"url": address(link.href), "length": length, "type": kind}
            )
        elif link is not own_page:
            amend.add(f"{{{ns.ATOM}}}link", None, attributes)
    amend.carry((*owner.rss_only, *owner.extensions))


def _untyped(title: str) -> str:
    """Readers guess whether a title is HTML. Where they would guess wrong, give them HTML."""
    misread = untyped_text(title) != title or is_active(title)
    return escape(title, quote=False) if misread else title


def _as_uri(url: str) -> str:
    """Atom allows any letter in an address, and RSS only ASCII."""
    return url if url.isascii() else escaped(url, None)


def _contributor(person: Person) -> Element:
    element = etree.Element(f"{{{ns.ATOM}}}contributor")
    for name, text in person.as_atom().items():
        etree.SubElement(element, f"{{{ns.ATOM}}}{name}").text = text
    return element


def _carries(entry: Entry, *tags: str) -> bool:
    return any(element.tag in tags for element in entry.extensions)


def _spelling(date: Date | None) -> str | None:
    if date and date.valid_in == "rss":
        return date.text
    return format_datetime(date.when) if date and date.when else None


def _origin(feed: Feed) -> str:
    """A channel needs a link. The site of its entries is the best one left."""
    matches = (re.match(r"https?://[^/?#]+", entry.link) for entry in feed.entries)
    return next((match[0] + "/" for match in matches if match), "about:blank")
