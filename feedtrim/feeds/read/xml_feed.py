"""RSS and Atom trees to the model. Ids, links, bodies and extensions come from the tree."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from feedtrim.errors import FeedError
from feedtrim.feeds import links
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import atom_html, inner_html, plain_text, text_of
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
)
from feedtrim.feeds.privacy import public_base
from feedtrim.feeds.read.adapter import PEOPLE, Details, read_details
from feedtrim.feeds.read.children import Children, entries_of
from feedtrim.markup.urls import resolve, without_userinfo
from feedtrim.text import is_web_address


def read_xml(root: Element, document_base: str | None) -> Feed:
    format: Format = "atom" if ns.split(root.tag)[1].lower() == "feed" else "rss"
    channel = root if format == "atom" else next(root.iterchildren("{*}channel"), None)
    if channel is None:
        raise FeedError("this document has no <channel>, so it is not a feed; check the address")
    own = Children(channel, format, is_feed=True)
    if channel is not root:  # RSS 0.90 and 1.0 keep it beside the channel
        own.fields += [("image", image) for image in root.iterchildren("{*}image")]
    children = [Children(item, dialect) for dialect, item in entries_of(root)]
    details, *entry_details = read_details(format, [c.fields for c in (own, *children)])

    document_base = document_base or _stated_address(own)
    base = _base(channel, document_base)
    feed_links = tuple(link for link in _links(own, document_base) if not links.is_feed(link))
    site = links.page_of(feed_links)
    image = details.image or Image(own.text("logo"))
    image = image._replace(url=links.escaped(image.url, base), link=links.escaped(image.link, base))
    return Feed(
        format=format,
        id=_raw_text(own.first("id")),
        link=site,
        links=feed_links,
        language=language_tag(details.language, channel.get(ns.XML_LANG), root.get(ns.XML_LANG)),
        subtitle=details.subtitle,
        icon=links.escaped(own.text("icon", "atom:icon"), base),
        image=image if image.url else None,
        entries=tuple(
            _entry(*pair, document_base, site) for pair in zip(children, entry_details, strict=True)
        ),
        **_shared(own, details, base),
    )


def _entry(own: Children, details: Details, document_base: str | None, site: str) -> Entry:
    item = own.parent
    base = _base(item, document_base)
    entry_links = tuple(_links(own, document_base))
    identifier, is_permalink = _identity(own)
    content, content_holder = _body(own, "article", "content", "atom:content")
    summary, summary_holder = _body(own, "description", "summary", "atom:summary")
    holder = content_holder if content else summary_holder
    link = links.page_of(entry_links)
    if not link and is_permalink != "false" and is_web_address((identifier or "").strip()):
        link = (identifier or "").strip()
    unlinked = "" if link else _page_named_by(own.text("id"), document_base, site)
    # FeedBurner swaps each link for one of its own.
    page = next(
        (e.text for e in own.extensions if str(e.tag).endswith("}origLink")), link or unlinked
    )
    return Entry(
        id=identifier,
        is_permalink=is_permalink,
        link=link,
        links=entry_links,
        language=language_tag(holder.get(ns.XML_LANG), item.get(ns.XML_LANG)),
        raw_pubdate=_raw_text(next((e for name, e in own.fields if name == "pubdate"), None)),
        content=content,
        summary=summary,
        base=_base(holder, document_base) if holder.base else page or site or base,
        unlinked_page=unlinked,
        comments=links.escaped(own.text("comments"), base),
        source=_source(own.first("source"), base),
        **_shared(own, details, base),
    )


def _shared(own: Children, details: Details, base: str | None) -> dict[str, Any]:
    for extension in own.extensions:
        links.resolve_within(extension, base)
    people = [(name, element) for name, element in own.fields if name in PEOPLE]
    authors = [element for name, element in people if name != "contributor"]
    contributors = [element for name, element in people if name == "contributor"]
    return {
        "title": details.title or own.text("dc:title"),
        "published": details.published,
        "updated": details.updated,
        "authors": _people(details.authors, authors, base),
        "contributors": _people(details.contributors, contributors, base),
        "categories": details.categories,
        "rights": details.rights,
        "extensions": tuple(own.extensions),
        "rss_only": tuple(own.rss_only),
    }


def _people(
    people: tuple[Person, ...], elements: list[Element], base: str | None
) -> tuple[Person, ...]:
    found = []
    for person, element in zip(people, elements, strict=False):
        if len(element):
            core = ns.split(element.tag)[0]
            children = element.iterchildren(etree.Element)
            person = person._replace(
                uri=links.escaped(person.uri, base),
                extensions=tuple(e for e in children if ns.split(e.tag)[0] != core),
            )
        if person.name or person.email:
            found.append(person)
    return tuple(found)


def _identity(own: Children) -> tuple[str | None, str | None]:
    guid = own.first("guid")
    if guid is not None and (text := _raw_text(guid)):
        flags = [
            value.strip().lower() for key, value in guid.items() if key.lower() == "ispermalink"
        ]
        return text, ("true" if flags[0] == "true" else "false") if flags else None
    return _raw_text(own.first("id")) or own.parent.get(f"{{{ns.RDF}}}about") or None, "false"


def _page_named_by(identifier: str, document_base: str | None, site: str) -> str:
    """Unless the id is made from the feed's own address, which would lead back to it."""
    url = without_userinfo(identifier)
    is_the_feed = document_base and document_base != site and url.startswith(document_base)
    return links.escaped(url, None) if is_web_address(url) and not is_the_feed else ""


def _raw_text(element: Element | None) -> str | None:
    text = "" if element is None else text_of(element)
    return text if text.strip() else None


def _links(own: Children, document_base: str | None) -> Iterator[Link]:
    seen: set[Link] = set()
    for name in ("link", "atom:link", "enclosure", "content"):
        for element in own.named.get(name, ()):
            attributes = dict(element.items())
            if name == "enclosure":
                attributes = {key.lower(): value for key, value in attributes.items()}
                attributes = {"url": text_of(element), **attributes, "rel": "enclosure"}
            elif name == "content":  # held elsewhere
                is_page = "text" in attributes.get("type", "text")
                attributes["rel"] = "enclosure" if not is_page else "related" if seen else ""
                attributes["href"] = attributes.get("src", "")
            else:
                attributes.setdefault("href", text_of(element))
            link = links.make_link(attributes, _base(element, document_base))
            if link and (link.rel == "enclosure" or link not in seen):
                seen.add(link)
                yield link


def _body(own: Children, *names: str) -> tuple[str, Element]:
    """The first of these that is not empty, and the element that holds it."""
    for name in names:
        for element in own.named.get(name, ()):
            html = inner_html(element) if name in ("article", "description") else atom_html(element)
            if html and not html.isspace():
                return html, element
    return "", own.parent


def _source(element: Element | None, base: str | None) -> Source | None:
    if element is None:
        return None
    if not len(element):
        return Source(text_of(element).strip(), links.address(element.get("url", ""), base))
    own = Children(element, "atom")
    titles = [plain_text(atom_html(title)) for name, title in own.fields if name == "title"]
    url = links.page_of(_links(own, base)) or links.address(own.text("id"), None)
    details = tuple(
        child
        for child in element.iterchildren(etree.Element)
        if ns.split(child.tag)[0] != ns.ATOM_03 and not links.leads_back(child.get("rel"))
    )
    return Source(titles[0] if titles else "", url if is_web_address(url) else "", details)


def _stated_address(own: Children) -> str | None:
    """For a feed from a file or a pipe: where it says that it lives, or else its site."""
    elements = [*own.named["link"], *own.named["atom:link"]]
    for rel in ("self", "alternate"):
        for element in elements:
            url = (element.get("href") or text_of(element)).strip()
            if links.relation(element.get("rel")) == rel and is_web_address(url):
                return public_base(url)
    return None


def _base(element: Element, document_base: str | None) -> str | None:
    return resolve(stated, document_base) if (stated := element.base) else document_base
