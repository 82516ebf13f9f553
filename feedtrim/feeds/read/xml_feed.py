"""RSS and Atom trees to the model. Ids, links, bodies and extensions come from the tree."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import atom_html, field_html, text_of
from feedtrim.feeds.model import (
    Element,
    Entry,
    Feed,
    Format,
    Image,
    Link,
    Person,
    Source,
    language_tag,
    replace,
)
from feedtrim.feeds.read import limits
from feedtrim.feeds.read.adapter import PEOPLE, Details, language_of, read_channel, read_details
from feedtrim.feeds.read.children import ARTICLES, Children, entries_of
from feedtrim.markup.urls import resolve, without_userinfo
from feedtrim.text import is_web_address


class _Place(NamedTuple):
    address: str  # the feed's own, without login or query
    folder: str | None
    site: str = ""

    def base(self, element: Element, of_page: bool = False) -> str | None:
        """What a relative address in `element` starts from."""
        if stated := element.base:
            return resolve(stated, self.folder)
        return links.default_base(self.folder, self.site, of_page)


def read_xml(root: Element, url: str | None) -> Feed:
    format: Format = "atom" if ns.split(root.tag)[1].lower() == "feed" else "rss"
    channel = root if format == "atom" else next(root.iterchildren("{*}channel"), None)
    if channel is None:
        raise FeedError("this document has no <channel>, so it is not a feed; check the address")
    found = list(islice(entries_of(root), limits.MOST_ENTRIES + 1))
    limits.check_entries(len(found))
    own = Children(channel, format, also_read=("image",))
    if channel is not root:  # RSS 0.90 and 1.0 keep the image beside the channel
        own.named["image"] = [*root.iterchildren("{*}image"), *own.all("image")]
    items = [Children(element, dialect, ARTICLES) for element, dialect in found]
    sources = {item: source for item in items if (source := _atom_source(item))}
    feed, owners = read_channel(format, own), [*items, *sources.values()]
    parsed = dict(zip(owners, read_details(format, owners, language_of(own)), strict=True))

    place = _place(own, url)
    base = place.base(channel)
    feed_links = tuple(
        link for link in _links(own, place._replace(site="")) if not links.is_feed(link)
    )
    image = feed.image if feed.image and feed.image.url else Image(own.text("logo"))
    image = image._replace(url=links.escaped(image.url, base), link=links.escaped(image.link, base))
    entries = (_entry(parsed[item], item, place) for item in items)
    return replace(
        feed,
        id=_raw_text(own.first("id")),
        link=place.site,
        link_is_relative=_site(own, _Place("", None)) != place.site,
        links=feed_links,
        language=language_tag(feed.language, channel.get(ns.XML_LANG), root.get(ns.XML_LANG)),
        icon=links.escaped(own.text("icon", "atom:icon"), base),
        image=image if image.url else None,
        ttl=int(ttl) * 60 if re.fullmatch("[0-9]{1,9}", ttl := own.text("ttl")) else None,
        authors=_people(feed.authors, own, base),
        contributors=_people(feed.contributors, own, base),
        extensions=links.resolved(own.extensions, base),
        rss_only=tuple(own.rss_only),
        original=channel,
        entries=tuple(
            _credited(entry, sources[item], parsed[sources[item]], place)
            if item in sources
            else entry
            for item, entry in zip(items, entries, strict=True)
        ),
    )


def _place(own: Children, url: str | None) -> _Place:
    address = re.split("[?#]", without_userinfo(url or _stated_address(own)))[0]
    place = _Place(address, links.folder_of(address))
    return place._replace(site=_site(own, place))


def _site(own: Children, place: _Place) -> str:
    return links.page_of(link for link in _links(own, place) if not links.is_feed(link))


def _entry(entry: Details, own: Children, place: _Place) -> Entry:
    """Complete what feedparser read of an entry."""
    base, link_base = place.base(own.parent), place.base(own.parent, of_page=True)
    entry_links = tuple(_links(own, place))
    identifier, is_permalink = _identity(own)
    link = links.page_of(entry_links) or _permalink(identifier, is_permalink)
    unlinked_page = "" if link else _page_named_by(own.text("id"), place)
    content, content_holder = _body(own, *ARTICLES, "content", "atom:content")
    summary, summary_holder = _body(own, "description", "summary", "atom:summary")
    holder = content_holder if content else summary_holder
    # These services swap each link for one of their own, and keep the real one in origLink.
    page = own.text("feedburner:origLink", "pheedo:origLink") or link or unlinked_page
    return Entry(
        title=entry.title,
        published=entry.published,
        updated=entry.updated,
        rights=entry.rights,
        categories=entry.categories,
        id=identifier,
        is_permalink=is_permalink,
        ahead_of_id=_ahead_of_id(own),
        link=link,
        links=entry_links,
        link_base=link_base,
        unlinked_page=unlinked_page,
        language=language_tag(holder.get(ns.XML_LANG), own.parent.get(ns.XML_LANG)),
        content=content,
        summary=summary,
        base=page if page and not holder.base else place.base(holder, of_page=True),
        comments=links.escaped(own.text("comments"), link_base),
        source=_rss_source(own.first("source"), base),
        authors=_people(entry.authors, own, base),
        contributors=_people(entry.contributors, own, base),
        extensions=links.resolved(own.extensions, base),
        rss_only=tuple(own.rss_only),
        original=own.parent,
    )


def _people(people: tuple[Person, ...], own: Children, base: str | None) -> tuple[Person, ...]:
    """With absolute addresses, and the extension elements that stand beside each name."""
    extensions = {}
    for element in own.all(*PEOPLE) if people else ():
        if len(element):
            extensions[element.findtext("{*}name", "").strip()] = _foreign_children(element)
    return tuple(
        Person(name, email, uri and links.escaped(uri, base), extensions.pop(name, ()))
        for name, email, uri, _ in people
    )


def _permalink(identifier: str | None, is_permalink: str | None) -> str:
    url = (identifier or "").strip()
    return url if is_permalink != "false" and is_web_address(url) else ""


def _identity(own: Children) -> tuple[str | None, str | None]:
    guid = own.first("guid")
    if guid is not None and (text := _raw_text(guid)):
        flags = [
            value.strip().lower() for key, value in guid.items() if key.lower() == "ispermalink"
        ]
        return text, ("true" if flags[0] == "true" else "false") if flags else None
    return _raw_text(own.first("id")) or own.parent.get(f"{{{ns.RDF}}}about") or None, "false"


def _ahead_of_id(own: Children) -> str:
    """Tiny Tiny RSS takes the first element of the id's name, in any namespace and at any depth."""
    element = own.first("guid", "id")
    if element is None or not own.extensions:
        return ""
    first = next(own.parent.iter("{*}" + ns.split(element.tag)[1]))
    holders = () if first is element else (first, *first.iterancestors())
    return next((str(holder.tag) for holder in holders if holder in own.extensions), "")


def _page_named_by(identifier: str, place: _Place) -> str:
    """An id that is a web address, unless it starts with the feed's own and so leads back."""
    url = without_userinfo(identifier)
    is_the_feed = place.address not in ("", place.site) and url.startswith(place.address)
    return links.escaped(url, None) if is_web_address(url) and not is_the_feed else ""


def _raw_text(element: Element | None) -> str | None:
    text = "" if element is None else text_of(element)
    return text if text.strip() else None


def _links(own: Children, place: _Place) -> Iterator[Link]:
    seen: set[Link] = set()
    for name in ("link", "atom:link", "enclosure", "content"):
        addresses = {link.href for link in seen} if name == "content" else ()
        for element in own.all(name):
            attributes = _link_attributes(name, element, is_first=not seen)
            base = place.base(element, of_page=links.relation(attributes.get("rel")) != "enclosure")
            link = links.make_link(attributes, base)
            if (
                link
                and link.href not in addresses
                and (link.rel == "enclosure" or link not in seen)
            ):
                seen.add(link)
                inside = name != "content" and len(element) and _foreign_children(element)
                yield link._replace(extensions=links.resolved(inside, base)) if inside else link


def _link_attributes(name: str, element: Element, is_first: bool) -> dict[str, str]:
    attributes = dict(element.items())
    if name == "enclosure":
        attributes = {key.lower(): value for key, value in attributes.items()}
        return {"url": text_of(element), **attributes, "rel": "enclosure"}
    if name == "content":  # Atom content that is held at another address
        is_page = re.search("text|html", attributes.get("type", "text"))
        rel = "enclosure" if not is_page else "alternate" if is_first else "related"
        return attributes | {"rel": rel, "href": attributes.get("src", "")}
    return {"href": text_of(element) if element.text else "", **attributes}


def _foreign_children(element: Element) -> tuple[Element, ...]:
    core = ns.split(element.tag)[0]
    return tuple(e for e in element.iterchildren(etree.Element) if ns.split(e.tag)[0] != core)


def _body(own: Children, *names: str) -> tuple[str, Element]:
    """The first of these that is not empty, and the element whose xml:base and xml:lang apply."""
    for name in names:
        for element in own.all(name):
            html = field_html(element) if name in (*ARTICLES, "description") else atom_html(element)
            if html and not html.isspace():
                wrapper = element[0] if len(element) == 1 else element
                has_own_base = isinstance(wrapper.tag, str) and wrapper.get(ns.XML_BASE)
                return html, wrapper if has_own_base else element
    return "", own.parent


def _rss_source(element: Element | None, base: str | None) -> Source | None:
    if element is None or len(element):
        return None
    return Source(text_of(element).strip(), links.address(element.get("url", ""), base))


def _atom_source(item: Children) -> Children | None:
    element = item.first("source")
    return Children(element, "atom") if element is not None and len(element) else None


def _credited(entry: Entry, own: Children, parsed: Details, place: _Place) -> Entry:
    """With its Atom <source>, whose authors come before the feed's (RFC 4287, 4.2.1)."""
    base = place.base(own.parent)
    url = links.page_of(_links(own, place)) or links.address(own.text("id"), None)
    details = (
        child
        for child in own.parent.iterchildren(etree.Element)
        if ns.split(child.tag)[0] != ns.ATOM_03 and not links.leads_back(child.get("rel"))
    )
    authors = (person._replace(extensions=()) for person in _people(parsed.authors, own, base))
    source = Source(parsed.title, url if is_web_address(url) else "", links.resolved(details, base))
    return replace(entry, source=source, authors=entry.authors or tuple(authors))


def _stated_address(own: Children) -> str:
    """For a feed from a file or a pipe: where it says that it lives, or else its site."""
    for rel in ("self", "alternate"):
        for element in own.all("link", "atom:link"):
            url = (element.get("href") or text_of(element)).strip()
            if links.relation(element.get("rel")) == rel and is_web_address(url):
                return url
    return ""
