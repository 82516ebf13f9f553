"""Entries, and parts of entries, that are written as they came.

A reader that sees a change in what it hashes shows the entry twice, or marks it unread.
"""

from collections.abc import Iterable
from copy import deepcopy
from html import escape

from lxml import etree

from feedtrim.feeds import links, side_fields
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import inner_html, text_of
from feedtrim.feeds.extensions import disarmed, is_harmless
from feedtrim.feeds.model import Element, Entry, Feed, Format, Metadata, replace
from feedtrim.markup.tags import names
from feedtrim.markup.urls import resolve, scheme_of
from feedtrim.text import lazy_re

_PEOPLE = names("author managingeditor dc:creator atom:author")
_LINKS = names("link atom:link")
_TITLE_AND_BODY = names("title description content:encoded")
_SHOWN = (_PEOPLE | _LINKS | _TITLE_AND_BODY) | names(
    "summary content atom:summary atom:content xhtml:body category enclosure pubdate published "
    "atom:updated"
)
# Side fields that some reader shows as the body or the title. All of Media RSS is shown too.
_SHOWN_EXTENSIONS = names(
    "itunes:summary itunes:subtitle googleplay:description dc:description dc:title source:markdown"
)
_RELATIVE = lazy_re(r"""\b(?:href|src|srcset|poster|url)=["']?+(?![a-zA-Z][\w+.-]*:)""")


def is_known_by_body(entry: Entry) -> bool:
    """With no id and no link, Miniflux hashes the title and body. Unsafe ones change anyway."""
    if entry.id or entry.link or entry.original is None:
        return False
    hashed = (e for e in entry.original.iterchildren("*") if _name(e, entry) in _TITLE_AND_BODY)
    return all(is_harmless(inner_html(element)) for element in hashed)


def _is_shown(element: Element) -> bool:
    return ns.name_of(str(element.tag)) in _SHOWN_EXTENSIONS or _is_media(element)


def as_it_came(entry: Entry) -> Entry:
    extensions = [e for e in entry.extensions if _is_shown(e) or disarmed([e])]
    if entry.original is not None:  # from the source, where relative addresses are still relative
        media = filter(_is_media, entry.original.iterchildren("*"))
        extensions = [*(e for e in extensions if not _is_media(e)), *media]
    whole = side_fields.cleaned(entry, lambda held: _copies(disarmed(held)), _copies(extensions))
    return replace(whole, is_whole=True)


def _copies(elements: Iterable[Element]) -> tuple[Element, ...]:
    """A copy keeps a default namespace, where an element that is moved gets a made-up prefix."""
    return tuple(deepcopy(element) if len(element) else element for element in elements)


def _is_media(element: Element) -> bool:
    return ns.name_of(str(element.tag)).startswith("media:")


def names_to_keep(entry: Entry, format: Format) -> frozenset[str]:
    """Which of the source's own elements stand in for those that the writer would make."""
    if not _fits(entry, format):
        return frozenset()
    if entry.is_whole:
        # Miniflux credits an RSS 1.0 item to its channel's author, whom we must name here.
        return _SHOWN - _PEOPLE if is_rdf(entry) and not entry.authors else _SHOWN
    if format == "atom" or (entry.id and not is_known_by_about(entry)):
        return frozenset()
    # With no guid, readers go by the link and the date. newsboat takes both as they are spelled,
    # and none reads <pubdate>.
    is_misspelled = entry.original is not None and entry.original.find("pubdate") is not None
    kept = _LINKS | {"pubdate"} if (entry.link or is_misspelled) and not is_rdf(entry) else _LINKS
    return kept | _TITLE_AND_BODY if entry.keeps_body else kept


def feed_names_to_keep(feed: Feed, format: Format) -> frozenset[str]:
    """Readers credit an entry that has no author to its feed's, and FreshRSS hashes that."""
    has_whole = _fits(feed, format) and any(entry.is_whole for entry in feed.entries)
    return _PEOPLE if has_whole else frozenset()


def originals(owner: Metadata, wanted: frozenset[str]) -> list[Element]:
    """Copies of the source's elements. Only a whole entry's go unchecked."""
    if owner.original is None or not wanted:
        return []
    core = ns.split(owner.original.tag)[0]
    is_whole = isinstance(owner, Entry) and owner.is_whole
    copies: list[Element] = []
    for element in owner.original.iterchildren("*"):
        name = _name(element, owner)
        if is_one_of(element, wanted, core) and (name not in _LINKS or _is_usable(element, owner)):
            copy = ns.strip(deepcopy(element), core)
            if isinstance(owner, Entry) and not element.base:
                _give_base(copy, name, owner)
            copies += [copy] if is_whole or name in _TITLE_AND_BODY else disarmed([copy])
    return copies


def _give_base(element: Element, name: str, entry: Entry) -> None:
    """FreshRSS would start a relative address from our self link.

    The base goes on the element: on the item, it would change the link that newsboat hashes.
    """
    base = entry.link_base
    if name in _LINKS or name == "enclosure":
        url = (element.get("href") or element.get("url") or text_of(element)).strip()
        is_relative = bool(url) and not scheme_of(url)
        base = resolve("/", base) if base and url.startswith("/") else base
    else:  # a body's addresses start from the entry's link, if it has one
        is_relative = not entry.link and bool(_RELATIVE.search(inner_html(element)))
    if base and is_relative:
        element.set(ns.XML_BASE, base)


def _is_usable(link: Element, owner: Metadata) -> bool:
    """Not a script, nor empty (which would lead to our feed), nor dropped from the model."""
    url = (link.get("href") or text_of(link)).strip()
    is_wanted = owner.link or links.relation(link.get("rel")) == "enclosure"
    return bool(is_wanted and links.address(url, None))


def is_one_of(element: Element, wanted: frozenset[str], core: str = "") -> bool:
    """Of links, only those to the page and to attachments count."""
    name = ns.name_of(str(element.tag), core)
    if name in ("link", "atom:link") and name in wanted:
        rel = links.relation(element.get("rel"))
        return rel == "alternate" or (rel == "enclosure" and "enclosure" in wanted)
    return name in wanted


def base_needed(entry: Entry, kept: frozenset[str]) -> str | None:
    """The xml:base for what is written as it came. It may name the source, so only if needed."""
    if entry.original is None or not kept:
        return entry.base if _RELATIVE.search(entry.content + entry.summary) else None
    if not entry.original.base:
        return None
    xml = etree.tostring(entry.original, encoding="unicode")
    is_relative = _RELATIVE.search(xml) or (entry.link and escape(entry.link) not in xml)
    return entry.link_base if is_relative else None


def is_known_by_about(entry: Entry) -> bool:
    """Whether the id came from rdf:about, which not every reader takes for one."""
    item = entry.original
    return (
        item is not None
        and item.get(f"{{{ns.RDF}}}about") == entry.id
        and item.find("{*}guid") is None
    )


def is_rdf(owner: Metadata) -> bool:
    return owner.original is not None and ns.split(owner.original.tag)[0] in ns.RSS_OF_RDF


def _fits(owner: Metadata, format: Format) -> bool:
    """Whether the source's elements are at home in `format`. Atom 0.3's are not in Atom 1.0."""
    if owner.original is None:
        return False
    name = ns.name_of(str(owner.original.tag))
    if format == "atom":
        return name in ("atom:entry", "atom:feed")
    return ns.split(owner.original.tag)[1] in ("item", "channel")


def _name(element: Element, owner: Metadata) -> str:
    core = "" if owner.original is None else ns.split(owner.original.tag)[0]
    return ns.name_of(str(element.tag), core)
