"""Titles, dates, people, categories and feed details of every dialect, read by feedparser.

It is given a pruned copy of the feed that holds only those elements. Given the whole feed it is
several times slower, rewrites ids and links, and lets extensions overwrite the title.
"""

import io
import re
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

import feedparser
from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import inner_html, text_of
from feedtrim.feeds.dates import read_date
from feedtrim.feeds.model import Category, Date, Element, Entry, Feed, Format, Image, Person
from feedtrim.feeds.read.children import Children
from feedtrim.feeds.text_kinds import Claim, as_html, as_title, is_html_text, plain_text

Parsed = dict[str, Any]

# In order of precedence. Of each group, feedparser is shown the first that is not empty.
_SINGLE = (
    ("title", "atom:title", "dc:title"),
    ("published", "issued", "pubdate", "atom:published", "dcterms:issued"),
    ("lastbuilddate", "updated", "modified", "atom:updated", "dcterms:modified", "dc:date"),
    ("copyright", "rights", "dc:rights"),
)
_SINGLE_IN_FEED = (("description", "subtitle", "tagline"), ("language", "dc:language"), ("image",))
PEOPLE = "author managingeditor atom:author dc:creator contributor atom:contributor".split()
_TEXTS = ("title", "description", "subtitle", "tagline", "rights", "copyright")
_PERSON_PARTS = ("name", "email", "uri", "url")
_IMAGE_PARTS = ("url", "title", "link", "description", "width", "height")
_ATTRIBUTES = ("type", "mode", "term", "scheme", "domain", "label")
_PREFIXES = {"dc": ns.DC, "dcterms": ns.DC_TERMS, "rdf": ns.RDF}
_KEY = f"{{{ns.RDF}}}about"  # feedparser reports it as the entry's id
_EMAIL = re.compile(r"(?:mailto:)?([\w.%+'-]{1,64}@[a-zA-Z\d-]+(?:\.[a-zA-Z\d-]+)+)(?:\?\S*)?")
# feedparser takes quadratic time over a long name, and over one entry's categories.
_LONGEST_BARE_NAME = 200
_CATEGORIES_AT_ONCE = 100

# The language of the feed that we are parsing; None at any other time.
_language: ContextVar[str | None] = ContextVar("language", default=None)


class _ParsedDate(tuple[int, ...]):
    """The nine numbers that feedparser asks of a date handler have no room for the offset."""

    date: Date | None


def _handle_date(text: str) -> _ParsedDate | None:
    if (language := _language.get()) is None:
        return None  # handlers are global, and our caller may use feedparser too
    parsed = _ParsedDate((0,) * 9)
    parsed.date = read_date(text, language)
    return parsed


feedparser.registerDateHandler(_handle_date)
# It fills a shared table on first use, which is not safe once there are threads.
feedparser.parse(io.BytesIO(b"<rss/>"))


def read_details(
    format: Format, channel: Children, items: Sequence[Children]
) -> tuple[Feed, dict[Children, Entry]]:
    """The feed and each item, with only the fields that feedparser reads."""
    root = etree.Element("rss" if format == "rss" else "feed", nsmap=_PREFIXES)
    head = etree.SubElement(root, "channel") if format == "rss" else root
    _copy_fields(channel, head, _SINGLE + _SINGLE_IN_FEED, head)
    for item in items:
        _copy_fields(item, etree.SubElement(head, "item", {_KEY: _key(item)}), _SINGLE, head)
    language = channel.text("language", "dc:language") or channel.parent.get(ns.XML_LANG, "")
    parsed = _parse(root, _key(channel), language)
    own = parsed[_key(channel)]
    feed = Feed(
        format=format,
        subtitle=_text(own, "subtitle", format),
        language=own.get("language", ""),
        image=_image(own.get("image", {})),
        **_metadata(own, format),
    )
    return feed, {item: Entry(**_metadata(parsed[_key(item)], format)) for item in items}


def _key(owner: Children) -> str:
    return str(id(owner))


def _parse(root: Element, feed_key: str, language: str) -> dict[str, Parsed]:
    """What feedparser read, under each owner's key."""
    stream = io.BytesIO(etree.tostring(root, encoding="utf-8"))  # bytes are tried as a file name
    token = _language.set(language)
    try:
        result = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    finally:
        _language.reset(token)
    # As plain dicts: feedparser's own are slow, and answer "updated" with "published".
    parsed = {feed_key: dict.copy(result.feed)}
    for entry in map(dict.copy, result.entries):
        if (owner := parsed.setdefault(entry["id"], entry)) is not entry:
            owner.setdefault("tags", []).extend(entry.get("tags", ()))
    return parsed


def _copy_fields(
    owner: Children, into: Element, singles: Sequence[Sequence[str]], head: Element
) -> None:
    for group in singles:
        for element in owner.all(*group):
            if len(element) or (element.text or "").strip():
                _copy(element, into)
                break
    for person in owner.all(*PEOPLE):
        _copy_person(person, into)
    for count, category in enumerate(owner.all("dc:subject", "category")):
        if count and count % _CATEGORIES_AT_ONCE == 0:
            into = etree.SubElement(head, "item", {_KEY: _key(owner)})
        _copy(category, into)


def _copy(element: Element, into: Element) -> Element:
    """Without the children and attributes that feedparser would misread or fail on."""
    prefix, name = ns.name_of(str(element.tag)).partition(":")[0], ns.split(element.tag)[1]
    tag = f"{{{_PREFIXES[prefix]}}}{name}" if prefix in _PREFIXES else name
    attributes = {k: v.strip().replace("\n", " ") for k, v in element.items() if k in _ATTRIBUTES}
    copy = etree.SubElement(into, tag, attributes)
    if name == "image":
        _copy_parts(element, copy, _IMAGE_PARTS)
    elif name in _TEXTS and element.find("*") is not None:
        copy.text = inner_html(element)
        copy.set("type", "html")
    elif not element.get("term"):
        copy.text = text_of(element)
    return copy


def _copy_parts(element: Element, into: Element, wanted: Sequence[str]) -> None:
    for child in element.iterchildren(etree.Element):
        if (name := ns.split(child.tag)[1]) in wanted:
            etree.SubElement(into, name).text = text_of(child)


def _copy_person(element: Element, into: Element) -> None:
    copy = _copy(element, into)
    text, copy.text = (copy.text or "").strip(), None
    _copy_parts(element, copy, _PERSON_PARTS)
    if len(copy):
        return
    if "@" not in text and len(text) <= _LONGEST_BARE_NAME and copy.tag != "contributor":
        copy.text = text
        return
    # feedparser's own split of "jo@example.online (Jo)" cuts the domain at four letters.
    if ns.name_of(str(copy.tag)) != "dc:creator" and (email := _EMAIL.search(text)):
        etree.SubElement(copy, "email").text = email[1]
        rest = text.replace(email[0], "", 1).replace("<>", "").replace("()", "").strip()
        text = re.sub(r'^\((.*)\)$|^"(.*)"$', r"\1\2", rest)
    etree.SubElement(copy, "name").text = text


def _metadata(parsed: Parsed, format: Format) -> dict[str, Any]:
    claim: Claim = "nothing" if format == "rss" else "text"
    categories = (
        Category(
            as_title(tag["term"] or tag["label"] or "", claim),
            tag["scheme"] or "",
            tag["label"] or "",
        )
        for tag in parsed.get("tags", ())
    )
    people = {
        role: tuple(
            Person(
                as_title(person.get("name", ""), claim),
                person.get("email", ""),
                person.get("href", ""),
            )
            for person in map(dict.copy, parsed.get(role, ()))
            if person.get("name") or person.get("email")
        )
        for role in ("authors", "contributors")
    }
    return {
        "title": _text(parsed, "title", format),
        "rights": _text(parsed, "rights", format),
        "published": getattr(parsed.get("published_parsed"), "date", None),
        "updated": getattr(parsed.get("updated_parsed"), "date", None),
        "categories": tuple(dict.fromkeys(category for category in categories if category.term)),
        **people,
    }


def _text(parsed: Parsed, key: str, format: Format) -> str:
    value: str = parsed.get(key, "")
    if not value or (format == "rss" and key != "subtitle"):
        return as_title(value)
    if "html" not in parsed[f"{key}_detail"]["type"]:
        return as_title(value, "text")
    if key == "subtitle":  # RSS's description is often plain text
        return plain_text(as_html(value)) if is_html_text(value) else as_title(value)
    return as_title(value, "html")


def _image(image: Parsed) -> Image:
    return Image(
        image.get("href", ""),
        as_title(image.get("title", "")),
        image.get("link", ""),
        plain_text(image.get("subtitle", "")),
        image.get("width", 0),
        image.get("height", 0),
    )
