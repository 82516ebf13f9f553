"""RSS and Atom trees to the model. Ids, links, bodies and extensions come from the tree."""

from collections.abc import Iterator
from dataclasses import replace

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
from feedtrim.feeds.read.adapter import PEOPLE, read_details
from feedtrim.feeds.read.children import ARTICLES, Children, entries_of
from feedtrim.markup.urls import resolve, without_userinfo
from feedtrim.text import is_web_address


def read_xml(root: Element, document_base: str | None) -> Feed:
    format: Format = "atom" if ns.split(root.tag)[1].lower() == "feed" else "rss"
    channel = root if format == "atom" else next(root.iterchildren("{*}channel"), None)
    if channel is None:
        raise FeedError("this document has no <channel>, so it is not a feed; check the address")
    own = Children(channel, format, also_read=("image",))
    if channel is not root:  # RSS 0.90 and 1.0 keep the image beside the channel
        own.named["image"] = [*root.iterchildren("{*}image"), *own.all("image")]
    feed, entries = read_details(format, own, list(entries_of(root)))

    document_base = document_base or _stated_address(own)
    base = _base(channel, document_base)
    feed_links = tuple(link for link in _links(own, document_base) if not links.is_feed(link))
    site = links.page_of(feed_links)
    image = feed.image if feed.image and feed.image.url else Image(own.text("logo"))
    image = image._replace(url=links.escaped(image.url, base), link=links.escaped(image.link, base))
    return replace(
        feed,
        id=_raw_text(own.first("id")),
        link=site,
        links=feed_links,
        language=language_tag(feed.language, channel.get(ns.XML_LANG), root.get(ns.XML_LANG)),
        icon=links.escaped(own.text("icon", "atom:icon"), base),
        image=image if image.url else None,
        authors=_people(feed.authors, own, base),
        contributors=_people(feed.contributors, own, base),
        extensions=links.resolved(own.extensions, base),
        rss_only=tuple(own.rss_only),
        entries=tuple(_entry(entry, item, document_base, site) for item, entry in entries.items()),
    )


def _entry(entry: Entry, own: Children, document_base: str | None, site: str) -> Entry:
    """Complete what feedparser read of an entry."""
    base = _base(own.parent, document_base)
    entry_links = tuple(_links(own, document_base))
    identifier, is_permalink = _identity(own)
    link = links.page_of(entry_links) or _permalink(identifier, is_permalink)
    unlinked_page = "" if link else _page_named_by(own.text("id"), document_base, site)
    content, content_holder = _body(own, *ARTICLES, "content", "atom:content")
    summary, summary_holder = _body(own, "description", "summary", "atom:summary")
    holder = content_holder if content else summary_holder
    # FeedBurner swaps each link for one of its own, and keeps the real one in origLink.
    page = own.text("feedburner:origLink") or link or unlinked_page
    return replace(
        entry,
        id=identifier,
        is_permalink=is_permalink,
        link=link,
        links=entry_links,
        unlinked_page=unlinked_page,
        language=language_tag(holder.get(ns.XML_LANG), own.parent.get(ns.XML_LANG)),
        raw_pubdate=_raw_text(own.first("pubdate")),
        content=content,
        summary=summary,
        base=_base(holder, document_base) if holder.base else page or site or base,
        comments=links.escaped(own.text("comments"), base),
        source=_source(own.first("source"), base),
        authors=_people(entry.authors, own, base),
        contributors=_people(entry.contributors, own, base),
        extensions=links.resolved(own.extensions, base),
        rss_only=tuple(own.rss_only),
    )


def _people(people: tuple[Person, ...], own: Children, base: str | None) -> tuple[Person, ...]:
    """With absolute addresses, and the extension elements that stand beside each name."""
    extensions = {}
    for element in own.all(*PEOPLE) if people else ():
        if len(element):
            core = ns.split(element.tag)[0]
            children = element.iterchildren(etree.Element)
            foreign = tuple(child for child in children if ns.split(child.tag)[0] != core)
            extensions[element.findtext("{*}name", "").strip()] = foreign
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


def _page_named_by(identifier: str, document_base: str | None, site: str) -> str:
    """An id that is a web address, unless it starts with the feed's own and so leads back."""
    url = without_userinfo(identifier)
    is_the_feed = document_base and document_base != site and url.startswith(document_base)
    return links.escaped(url, None) if is_web_address(url) and not is_the_feed else ""


def _raw_text(element: Element | None) -> str | None:
    text = "" if element is None else text_of(element)
    return text if text.strip() else None


def _links(own: Children, document_base: str | None) -> Iterator[Link]:
    seen: set[Link] = set()
    for name in ("link", "atom:link", "enclosure", "content"):
        for element in own.all(name):
            attributes = dict(element.items())
            if name == "enclosure":
                attributes = {key.lower(): value for key, value in attributes.items()}
                attributes = {"url": text_of(element), **attributes, "rel": "enclosure"}
            elif name == "content":  # Atom content that is held at another address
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
        for element in own.all(name):
            html = inner_html(element) if name in (*ARTICLES, "description") else atom_html(element)
            if html and not html.isspace():
                return html, element
    return "", own.parent


def _source(element: Element | None, base: str | None) -> Source | None:
    if element is None:
        return None
    if not len(element):
        return Source(text_of(element).strip(), links.address(element.get("url", ""), base))
    own = Children(element, "atom")
    titles = [plain_text(atom_html(title)) for title in own.all("title")]
    url = links.page_of(_links(own, base)) or links.address(own.text("id"), None)
    details = tuple(
        child
        for child in element.iterchildren(etree.Element)
        if ns.split(child.tag)[0] != ns.ATOM_03 and not links.leads_back(child.get("rel"))
    )
    return Source(titles[0] if titles else "", url if is_web_address(url) else "", details)


def _stated_address(own: Children) -> str | None:
    """For a feed from a file or a pipe: where it says that it lives, or else its site."""
    for rel in ("self", "alternate"):
        for element in own.all("link", "atom:link"):
            url = (element.get("href") or text_of(element)).strip()
            if links.relation(element.get("rel")) == rel and is_web_address(url):
                return public_base(url)
    return None


def _base(element: Element, document_base: str | None) -> str | None:
    return resolve(stated, document_base) if (stated := element.base) else document_base
