"""An RSS item or an Atom entry to the model, in three steps that each cost more than the last.

Ids, links, bodies and extensions come from the tree, and the details from feedparser.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple, Self

from lxml import etree

from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import atom_html, field_html, text_of
from feedtrim.feeds.model import (
    BLANK,
    Details,
    Element,
    Entry,
    Link,
    Person,
    Source,
    language_tag,
    replace,
)
from feedtrim.feeds.read.adapter import PEOPLE
from feedtrim.feeds.read.children import ARTICLES, Children
from feedtrim.markup.urls import resolve, srcset, without_userinfo
from feedtrim.text import is_web_address


class Place(NamedTuple):
    address: str  # the feed's own, without login or query
    site: str
    folder: str | None
    of_files: str | None
    of_pages: str | None

    @classmethod
    def of(cls, address: str, site: str = "") -> Self:
        folder = links.folder_of(address)
        bases = (links.default_base(folder, site, of_page) for of_page in (False, True))
        return cls(address, site, folder, *bases)

    def base(self, element: Element, of_page: bool = False) -> str | None:
        """What a relative address in `element` starts from."""
        if stated := element.base:
            return resolve(stated, self.folder)
        return self.of_pages if of_page else self.of_files


def outline(own: Children, place: Place) -> Entry:
    """What the entry is known by."""
    entry_links = tuple(links_of(own, place))
    identifier, is_permalink = _identity(own)
    link = links.page_of(entry_links) or _permalink(identifier, is_permalink)
    return replace(
        BLANK,
        id=identifier,
        is_permalink=is_permalink,
        link=link,
        links=entry_links,
        source=_rss_source(own, place),
    )


def is_known_by_details(entry: Entry, own: Children) -> bool:
    """Whether its title, or its source's, may be needed to tell it from other entries."""
    return not entry.id or (not entry.source and "source" in own.named)


def with_bodies(entry: Entry, own: Children, place: Place) -> Entry:
    link_base = place.base(own.parent, of_page=True)
    unlinked_page = "" if entry.link else _page_named_by(own.text("id"), place)
    content, content_holder = _body(own, place, *ARTICLES, "content", "atom:content")
    summary, summary_holder = _body(own, place, "description", "summary", "atom:summary")
    holder = content_holder if content else summary_holder
    # These services swap each link for one of their own, and keep the real one in origLink.
    page = own.text("feedburner:origLink", "pheedo:origLink") or entry.link or unlinked_page
    return replace(
        entry,
        ahead_of_id=_ahead_of_id(own),
        link_base=link_base,
        unlinked_page=unlinked_page,
        language=language_tag(holder.get(ns.XML_LANG), own.parent.get(ns.XML_LANG)),
        content=content,
        summary=summary,
        base=page if page and not holder.base else place.base(holder, of_page=True),
        comments=links.escaped(own.text("comments"), link_base),
        extensions=links.resolved(own.extensions, place.base(own.parent)),
        rss_only=tuple(own.rss_only),
        original=own.parent,
    )


def with_details(entry: Entry, details: Details, own: Children, place: Place) -> Entry:
    base = place.base(own.parent)
    return replace(
        entry,
        title=details.title,
        published=details.published,
        updated=details.updated,
        rights=details.rights,
        authors=people(details.authors, own, base),
        contributors=people(details.contributors, own, base),
        categories=details.categories,
    )


def people(found: tuple[Person, ...], own: Children, base: str | None) -> tuple[Person, ...]:
    """With absolute addresses, and the extension elements that stand beside each name."""
    if not found:
        return ()
    extensions = {}
    for element in own.all(*PEOPLE):
        if len(element):
            extensions[element.findtext("{*}name", "").strip()] = _foreign_children(element)
    return tuple(
        Person(name, email, uri and links.escaped(uri, base), extensions.pop(name, ()))
        for name, email, uri, _ in found
    )


def _permalink(identifier: str | None, is_permalink: str | None) -> str:
    url = (identifier or "").strip()
    return url if is_permalink != "false" and is_web_address(url) else ""


def _identity(own: Children) -> tuple[str | None, str | None]:
    guid = own.first("guid")
    if guid is not None and (text := raw_text(guid)):
        flags = [
            value.strip().lower() for key, value in guid.items() if key.lower() == "ispermalink"
        ]
        return text, ("true" if flags[0] == "true" else "false") if flags else None
    return raw_text(own.first("id")) or own.parent.get(f"{{{ns.RDF}}}about") or None, "false"


def _ahead_of_id(own: Children) -> str:
    """Tiny Tiny RSS takes the first element of the id's name, in any namespace and at any depth."""
    element = own.first("guid", "id")
    if element is None or not own.extensions:
        return ""
    first = next(own.parent.iter("{*}" + ns.split(element.tag)[1]))
    holders = () if first is element else (first, *first.iterancestors())
    return next((str(holder.tag) for holder in holders if holder in own.extensions), "")


def _page_named_by(identifier: str, place: Place) -> str:
    """An id that is a web address, unless it starts with the feed's own and so leads back."""
    url = without_userinfo(identifier)
    is_the_feed = place.address not in ("", place.site) and url.startswith(place.address)
    return links.escaped(url, None) if is_web_address(url) and not is_the_feed else ""


def raw_text(element: Element | None) -> str | None:
    text = "" if element is None else text_of(element)
    return text if text.strip() else None


def links_of(own: Children, place: Place) -> Iterator[Link]:
    seen: set[Link] = set()
    for name in ("link", "atom:link", "enclosure", "content"):
        if name not in own.named:
            continue
        addresses = {link.href for link in seen} if name == "content" else ()
        for element in own.named[name]:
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


def _body(own: Children, place: Place, *names: str) -> tuple[str, Element]:
    """The first of these that is not empty, and the element whose xml:base and xml:lang apply."""
    for name in names:
        for element in own.named.get(name, ()):
            wrapper = element[0] if len(element) == 1 else element
            holder = (
                wrapper if isinstance(wrapper.tag, str) and wrapper.get(ns.XML_BASE) else element
            )
            body = _with_inner_bases(element, holder, place) if len(element) else element
            html = field_html(body) if name in (*ARTICLES, "description") else atom_html(body)
            if html and not html.isspace():
                return html, holder
    return "", own.parent


def _with_inner_bases(body: Element, holder: Element, place: Place) -> Element:
    """HTML has no xml:base, so the addresses under one that is not the `holder`'s become whole."""
    if not any(inner.get(ns.XML_BASE) for inner in holder.iterdescendants(etree.Element)):
        return body
    copy, outer_base = deepcopy(body), holder.base
    for source, target in zip(body.iter(etree.Element), copy.iter(etree.Element), strict=True):
        if source is not body and source.base != outer_base:
            base = place.base(source)
            for name, value in source.items():
                if name in ("href", "src", "poster", "cite"):
                    target.set(name, resolve(value, base))
                elif name == "srcset":
                    target.set(name, ", ".join(map(" ".join, srcset(value, base))))
    return copy


def _rss_source(own: Children, place: Place) -> Source | None:
    element = own.first("source")
    if element is None or len(element):
        return None
    base = place.base(own.parent)
    return Source(text_of(element).strip(), links.address(element.get("url", ""), base))


def atom_source(item: Children) -> Children | None:
    element = item.first("source")
    return Children(element, "atom") if element is not None and len(element) else None


def credited(entry: Entry, parsed: Details, own: Children, place: Place) -> Entry:
    """With its Atom <source>, whose authors come before the feed's (RFC 4287, 4.2.1)."""
    base = place.base(own.parent)
    url = links.page_of(links_of(own, place)) or links.address(own.text("id"), None)
    details = (
        child
        for child in own.parent.iterchildren(etree.Element)
        if ns.split(child.tag)[0] != ns.ATOM_03 and not links.leads_back(child.get("rel"))
    )
    authors = (person._replace(extensions=()) for person in people(parsed.authors, own, base))
    source = Source(parsed.title, url if is_web_address(url) else "", links.resolved(details, base))
    return replace(entry, source=source, authors=entry.authors or tuple(authors))
