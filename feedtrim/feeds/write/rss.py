"""Fill a feedgen feed for RSS 2.0."""

import re
from collections.abc import Callable
from email.utils import format_datetime
from html import escape
from typing import Any

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds import whole
from feedtrim.feeds.dates import as_rfc_3339
from feedtrim.feeds.extensions import is_active
from feedtrim.feeds.links import enclosure_type, escaped, link_attributes
from feedtrim.feeds.model import Date, Element, Entry, Feed, Metadata, Person
from feedtrim.feeds.text_kinds import as_title
from feedtrim.feeds.write.amend import PLACEHOLDER, Amendments, keep_original

_CREATOR = f"{{{ns.DC}}}creator"
_IMAGE_WIDTH, _IMAGE_HEIGHT = 144, 400  # the most that RSS allows


def fill_channel(generator: Any, feed: Feed) -> None:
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
    amend.keep(feed, whole.feed_names_to_keep(feed, "rss"))


def inherited_authors(feed: Feed) -> tuple[Person, ...]:
    """Miniflux credits items to a channel's managingEditor or itunes:author, but to no other."""
    is_credited = any(a.has_email for a in feed.authors) or _carries(feed, "itunes:author")
    return (
        ()
        if is_credited and feed.format == "rss" and not whole.is_rdf(feed)
        else feed.inherited_authors
    )


def fill_item(item: Any, entry: Entry, feed: Feed, inherited: tuple[Person, ...]) -> None:
    amend: Amendments = item.amend
    address = _as_uri if feed.format == "atom" else str
    item.title(_untyped(entry.title))
    item.description(entry.summary)
    if not entry.title and not entry.summary:
        item.description(PLACEHOLDER)
        amend.texts["description"] = ""
    if any(link.href == entry.link for link in entry.links):
        item.link(href=address(entry.link))
    if entry.is_whole and entry.content:
        item.content(entry.content)
    elif entry.summary and _carries(entry, "itunes:summary"):
        item.content(entry.summary)  # newsboat prefers itunes:summary to all but this
    _fill_identity(item, entry)
    keep_original(amend, entry, "rss")
    item.comments(entry.comments)
    if source := entry.source:
        if source.url:
            item.source(source.url, _untyped(source.title or source.url))
        elif source.title:
            amend.add(f"{{{ns.DC}}}source", source.title)
    if entry.rights and not _carries(entry, "dc:rights"):
        amend.add(f"{{{ns.DC}}}rights", entry.rights)
    if entry.language not in ("", feed.language):
        amend.attributes[ns.XML_LANG] = entry.language

    amend.texts["pubDate"] = _spelling(entry.published) or _spelling(entry.updated)
    has_other_date = _carries(entry, "dc:date", "dcterms:modified")
    if not has_other_date and (updated := as_rfc_3339(entry.updated)):
        amend.add(f"{{{ns.ATOM}}}updated", updated)
    if not entry.authors and _carries(entry, "itunes:author"):
        inherited = ()
    _fill_shared(item, entry, entry.authors or inherited, "author", address)


def _fill_identity(item: Any, entry: Entry) -> None:
    """For an RSS 1.0 item, Miniflux and Tiny Tiny RSS go by the link, newsboat by rdf:about, and
    FreshRSS by dc:identifier or else rdf:about. A guid outranks each of those.
    """
    if not entry.id:
        return
    if whole.is_known_by_about(entry):
        is_guid = whole.is_rdf(entry) and entry.link in ("", entry.id)
        identifiers = (
            e.text for e in entry.extensions if ns.name_of(str(e.tag)) == "dc:identifier"
        )
        in_freshrss = next(identifiers, None)
        if (is_guid and in_freshrss) or not (is_guid or in_freshrss):
            # Only FreshRSS reads this, and prefers it to a guid.
            item.amend.add(f"{{{ns.ATOM}}}id", in_freshrss or entry.id)
        if not is_guid:
            return
    item.guid(entry.id, permalink=entry.is_permalink == "true")
    item.amend.implicit_permalink = entry.is_permalink is None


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
            amend.add(f"{{{ns.ATOM}}}link", None, attributes, link.extensions)
            continue
        amend.carry(link.extensions)  # RSS's own link and enclosure can hold no element
    amend.carry((*owner.rss_only, *owner.extensions))


def _untyped(title: str) -> str:
    """Readers guess whether a title is HTML. Where they would guess wrong, give them HTML."""
    misread = as_title(title) != title or is_active(title)
    return escape(title, quote=False) if misread else title


def _as_uri(url: str) -> str:
    """Atom allows any letter in an address, and RSS only ASCII."""
    return url if url.isascii() else escaped(url, None)


def _contributor(person: Person) -> Element:
    element = etree.Element(f"{{{ns.ATOM}}}contributor")
    for name, text in person.as_atom().items():
        etree.SubElement(element, f"{{{ns.ATOM}}}{name}").text = text
    return element


def _carries(owner: Metadata, *names: str) -> bool:
    return any(ns.name_of(str(element.tag)) in names for element in owner.extensions)


def _spelling(date: Date | None) -> str | None:
    if date and date.valid_in == "rss":
        return date.text
    return format_datetime(date.when) if date and date.when else None


def _origin(feed: Feed) -> str:
    """A channel needs a link. The site of its entries is the best one left."""
    matches = (re.match(r"https?://[^/?#]+", entry.link) for entry in feed.entries)
    return next((match[0] + "/" for match in matches if match), "about:blank")
