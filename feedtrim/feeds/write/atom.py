"""Fill a feedgen feed for Atom 1.0. The feed must have the ids and dates that Atom demands."""

from typing import Any

from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds import whole
from feedtrim.feeds.dates import as_rfc_3339
from feedtrim.feeds.links import escaped, link_attributes
from feedtrim.feeds.model import Element, Entry, Feed, Link, Metadata, Source
from feedtrim.feeds.write.amend import PLACEHOLDER, Amendments, for_atom, keep_original


def fill_feed(generator: Any, feed: Feed) -> None:
    generator.amend.texts["title"] = feed.title
    generator.subtitle(feed.subtitle)
    generator.icon(feed.icon)
    if feed.image:
        generator.logo(feed.image.url)
    _fill_shared(generator, feed, feed.links)
    generator.amend.keep(feed, whole.feed_names_to_keep(feed, "atom"))


def fill_entry(target: Any, entry: Entry, feed: Feed) -> None:
    amend: Amendments = target.amend
    target.title(PLACEHOLDER)
    amend.texts["title"] = entry.title
    amend.texts["published"] = as_rfc_3339(entry.published)
    if entry.summary:
        target.summary(entry.summary, type="html")
    # Atom wants a link or content. feedgen checks that too, but would strip our links bare.
    target.content(PLACEHOLDER, type="html")
    amend.texts["content"] = _content(entry)
    keep_original(amend, entry, "atom")
    target.rights(entry.rights)
    if entry.language not in ("", feed.language):
        amend.attributes[ns.XML_LANG] = entry.language
    if entry.source:
        amend.carry([_source(entry.source)])
    links = list(entry.links)
    if entry.link and all(link.rel != "alternate" for link in links):
        links.insert(0, Link("alternate", entry.link))
    if entry.comments:
        links.append(Link("replies", entry.comments, (("type", "text/html"),)))
    _fill_shared(target, entry, tuple(links))


def _content(entry: Entry) -> str | None:
    if entry.is_whole and entry.content:
        return entry.content
    # Given no content, Tiny Tiny RSS shows one of any namespace, and newsboat media:description.
    rivals = (e for x in entry.extensions for e in x.iter("{*}content", "{*}description"))
    has_rival = entry.summary and next(rivals, None) is not None
    return entry.summary if has_rival or not entry.link else None


def _fill_shared(target: Any, owner: Metadata, links: tuple[Link, ...]) -> None:
    amend: Amendments = target.amend
    target.id(owner.id)
    amend.texts["updated"] = as_rfc_3339(owner.updated)
    target.author([author.as_atom() for author in owner.authors])
    amend.authors = owner.authors
    target.contributor([person.as_atom() for person in owner.contributors] or None)
    target.category([c._asdict() | {"scheme": escaped(c.scheme, None)} for c in owner.categories])
    alternates = set()
    for link in links:
        attributes = link_attributes(link)
        if link.rel == "alternate":  # Atom allows one of each type and language
            kind = (attributes.get("type"), attributes.get("hreflang"))
            attributes["rel"] = "related" if kind in alternates else "alternate"
            alternates.add(kind)
        amend.add("link", None, attributes, map(for_atom, link.extensions))
    amend.carry(map(for_atom, owner.extensions))


def _source(source: Source) -> Element:
    element = etree.Element("source")
    for detail in source.details:
        detail.tail = None
        element.append(for_atom(detail))
    if not source.details:
        etree.SubElement(element, "title").text = source.title
        if source.url:
            etree.SubElement(element, "link", href=source.url)
    return element
