"""Titles, dates, people, categories and feed details of every dialect, read by feedparser.

It is given a pruned copy of the feed that holds only those elements. Given the whole feed it is
several times slower, rewrites ids and links, and lets extensions overwrite the title. It is also
shown each different element only once, however many entries repeat it.
"""

import io
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from itertools import zip_longest
from typing import Any

import feedparser
from lxml import etree

from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import inner_html, text_of
from feedtrim.feeds.dates import read_date
from feedtrim.feeds.model import Category, Date, Details, Element, Feed, Format, Image, Person
from feedtrim.feeds.read.children import Children
from feedtrim.feeds.text_kinds import Claim, as_html, as_title, is_html_text, plain_text
from feedtrim.text import lazy_re

Parsed = dict[str, Any]

# In order of precedence. Of each group, feedparser is shown the first that is not empty.
_SINGLE = {
    "title": ("title", "atom:title", "dc:title"),
    "published": ("published", "issued", "pubdate", "atom:published", "dcterms:issued"),
    "updated": (
        *("lastbuilddate", "updated", "modified"),
        *("atom:updated", "dcterms:modified", "dc:date"),
    ),
    "rights": ("copyright", "rights", "dc:rights"),
}
_SINGLE_IN_FEED = (("description", "subtitle", "tagline"), ("language", "dc:language"), ("image",))
_REPEATED = {
    "authors": ("author", "managingeditor", "atom:author", "dc:creator"),
    "contributors": ("contributor", "atom:contributor"),
    "categories": ("dc:subject", "category"),
}
PEOPLE = _REPEATED["authors"] + _REPEATED["contributors"]
_TEXTS = ("title", "description", "subtitle", "tagline", "rights", "copyright")
_PERSON_PARTS = ("name", "email", "uri", "url")
_IMAGE_PARTS = ("url", "title", "link", "description", "width", "height")
_ATTRIBUTES = ("type", "mode", "term", "scheme", "domain", "label")
_PREFIXES = {"dc": ns.DC, "dcterms": ns.DC_TERMS}
_EMAIL = lazy_re(r"(?:mailto:)?([\w.%+'-]{1,64}@[a-zA-Z\d-]+(?:\.[a-zA-Z\d-]+)+)(?:\?\S*)?")
_LONGEST_BARE_NAME = 200  # feedparser takes quadratic time over a long one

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
feedparser.api.PREFERRED_XML_PARSERS.clear()  # or each parse searches the disk for an old driver
# It fills a shared table on first use, which is not safe once there are threads.
feedparser.parse(io.BytesIO(b"<rss/>"))


def language_of(channel: Children) -> str:
    return channel.text("language", "dc:language") or channel.parent.get(ns.XML_LANG, "")


def read_channel(format: Format, channel: Children) -> Feed:
    """The feed, with only the fields that feedparser reads."""
    of_feed = (_first_filled(channel, names) for names in _SINGLE_IN_FEED)
    shown = [element for element in of_feed if element is not None]
    own, [details] = _read(format, shown, [channel], language_of(channel))
    return Feed(
        format=format,
        subtitle=_text(own, "subtitle", format),
        language=own.get("language", ""),
        image=_image(own.get("image", {})),
        **details._asdict(),
    )


def read_details(format: Format, owners: Sequence[Children], language: str) -> list[Details]:
    return _read(format, [], owners, language)[1] if owners else []


def dates_of(format: Format, item: Children, language: str) -> Sequence[Date | None]:
    """When it was published and updated, for an entry that may never be read further."""
    elements = (_first_filled(item, _SINGLE[field]) for field in ("published", "updated"))
    texts = ["" if each is None or each.get("term") else _exact_text(each) for each in elements]
    if all(map(str.isascii, texts)):  # which feedparser would hand to `read_date` unchanged
        return [read_date(text, language) for text in texts]
    [details] = read_details(format, [item], language)
    return details.published, details.updated


def _read(
    format: Format, of_feed: Iterable[Element], owners: Sequence[Children], language: str
) -> tuple[Parsed, list[Details]]:
    # For each field, the different elements that the owners have, by their spelling.
    columns: dict[str, dict[Hashable, Element]] = {field: {} for field in Details._fields}
    wanted: list[list[tuple[str, Hashable]]] = []
    for owner in owners:
        wanted.append([])
        for field, element in _fields(owner):
            columns[field].setdefault(spelling := _spelling(element), element)
            wanted[-1].append((field, spelling))

    # Each made-up item takes one element from every column, so none can affect another.
    root = etree.Element("rss" if format == "rss" else "feed", nsmap=_PREFIXES)
    head = etree.SubElement(root, "channel") if format == "rss" else root
    for element in of_feed:
        _copy(element, head)
    for row in zip_longest(*(column.values() for column in columns.values())):
        item = etree.SubElement(head, "item")
        for field, cell in zip(columns, row, strict=True):
            if cell is not None:
                (_copy_person if field in ("authors", "contributors") else _copy)(cell, item)

    feed, rows = _parse(root, language)
    values = {
        (field, spelling): _value(parsed, field, format)
        for field, column in columns.items()
        for spelling, parsed in zip(column, rows, strict=False)
    }
    return feed, [_details((key[0], values[key]) for key in keys) for keys in wanted]


def _fields(owner: Children) -> Iterator[tuple[str, Element]]:
    for field, names in _SINGLE.items():
        if (element := _first_filled(owner, names)) is not None:
            yield field, element
    for field, names in _REPEATED.items():
        for element in owner.all(*names):
            yield field, element


def _first_filled(owner: Children, names: Sequence[str]) -> Element | None:
    for name in names:
        for element in owner.named.get(name, ()):
            if len(element) or (element.text or "").strip():
                return element
    return None


def _spelling(element: Element) -> Hashable:
    if len(element):
        return etree.tostring(element, with_tail=False)
    return str(element.tag), element.text, *element.items()


def _parse(root: Element, language: str) -> tuple[Parsed, list[Parsed]]:
    stream = io.BytesIO(etree.tostring(root, encoding="utf-8"))  # bytes are tried as a file name
    token = _language.set(language)
    try:
        result = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    finally:
        _language.reset(token)
    # As plain dicts: feedparser's own are slow, and answer "updated" with "published".
    return dict.copy(result.feed), list(map(dict.copy, result.entries))


def _copy(element: Element, into: Element) -> Element:
    """Without the children and attributes that feedparser would misread or fail on."""
    prefix, name = ns.name_of(str(element.tag)).partition(":")[0], ns.split(element.tag)[1]
    tag = f"{{{_PREFIXES[prefix]}}}{name}" if prefix in _PREFIXES else name
    attributes = {k: v.strip().replace("\n", " ") for k, v in element.items() if k in _ATTRIBUTES}
    copy = etree.SubElement(into, tag, attributes)
    if name == "image":
        _copy_parts(element, copy, _IMAGE_PARTS)
    elif name in _TEXTS and len(element) and element.find("*") is not None:
        copy.text = inner_html(element)
        copy.set("type", "html")
    elif not element.get("term"):
        copy.text = _exact_text(element)
    return copy


def _exact_text(element: Element) -> str:
    """Drupal wraps a date in <time>, whose attribute alone is sure to be readable."""
    return (element[0].get("datetime") if len(element) else None) or text_of(element)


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


def _details(values: Iterable[tuple[str, Any]]) -> Details:
    single: dict[str, Any] = {}
    repeated: dict[str, list[Any]] = {"authors": [], "contributors": [], "categories": []}
    for field, value in values:
        if field in repeated:
            repeated[field] += value
        else:
            single[field] = value
    return Details(
        authors=tuple(repeated["authors"]),
        contributors=tuple(repeated["contributors"]),
        categories=tuple(dict.fromkeys(repeated["categories"])),
        **single,
    )


def _value(parsed: Parsed, field: str, format: Format) -> str | Date | Sequence[object] | None:
    if field in ("title", "rights"):
        return _text(parsed, field, format)
    if field in ("published", "updated"):
        return getattr(parsed.get(f"{field}_parsed"), "date", None)
    claim: Claim = "nothing" if format == "rss" else "text"
    if field == "categories":
        return [
            Category(term, tag["scheme"] or "", tag["label"] or "")
            for tag in map(dict.copy, parsed.get("tags", ()))
            if (term := as_title(tag["term"] or tag["label"] or "", claim))
        ]
    return [
        Person(as_title(each.get("name", ""), claim), each.get("email", ""), each.get("href", ""))
        for each in map(dict.copy, parsed.get(field, ()))
        if each.get("name") or each.get("email")
    ]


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
