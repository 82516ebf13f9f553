"""Titles, dates, people, categories and feed details of every dialect, read by feedparser.

It is shown those elements alone. Given a whole feed it is several times slower, rewrites ids
and links, and lets extension elements overwrite the article and the title.
"""

import io
import re
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import feedparser

from feedtrim.feeds.bodies import atom_html, inner_html, plain_text, text_of, untyped_text
from feedtrim.feeds.dates import read_date
from feedtrim.feeds.model import Category, Date, Element, Format, Image, Person
from feedtrim.feeds.namespaces import ATOM, DC, DC_TERMS, split

# An element, under the name that feedparser knows it by.
Field = tuple[str, Element]

PEOPLE = ("author", "managingeditor", "dc:creator", "contributor")
_CATEGORIES = ("category", "dc:subject")
_TEXTS = ("title", "subtitle", "tagline", "rights", "copyright", "dc:rights")
_PREFIXES = f'xmlns:dc="{DC}" xmlns:dcterms="{DC_TERMS}"'
_DOCUMENTS = {
    "rss": f'<rss version="2.0" {_PREFIXES}><channel>{{}}</channel></rss>',
    "atom": f'<feed xmlns="{ATOM}" {_PREFIXES}>{{}}</feed>',
}
_EMAIL = re.compile(r"(?:mailto:)?([\w.%+'-]{1,64}@[a-zA-Z\d-]+(?:\.[a-zA-Z\d-]+)+)(?:\?\S*)?")
_LONGEST_BARE_NAME = 200  # feedparser takes quadratic time over one

# It fills a shared table on first use, which is not safe once there are threads.
feedparser.parse(io.BytesIO(b"<rss/>"))


class Details(NamedTuple):
    title: str
    subtitle: str
    rights: str
    language: str
    published: Date | None
    updated: Date | None
    authors: tuple[Person, ...]
    contributors: tuple[Person, ...]
    categories: tuple[Category, ...]
    image: Image | None


def read_details(format: Format, owners: Sequence[Sequence[Field]]) -> list[Details]:
    """`owners` holds the feed's own fields, then each entry's."""
    # People and categories recur, so each is read once, as an item of its own. That also spares
    # feedparser a search that is quadratic in one entry's categories.
    own, shared = zip(*(_as_xml(format, fields) for fields in owners), strict=True)
    distinct = list(dict.fromkeys(xml for parts in shared for xml in parts))
    items = "".join([f"<item>{xml}</item>" for xml in (*distinct, *own[1:])])
    # Plain bytes would be tried as a file name.
    stream = io.BytesIO(_DOCUMENTS[format].format(own[0] + items).encode())
    result = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    # As plain dicts: feedparser's own are slow, and answer "updated" with "published".
    entries = map(dict.copy, result.entries)
    known = {xml: _person_or_category(format, next(entries)) for xml in distinct}
    return [
        _details(format, parsed, [known[xml] for xml in parts])
        for parsed, parts in zip((dict.copy(result.feed), *entries), shared, strict=True)
    ]


def _as_xml(format: Format, fields: Sequence[Field]) -> tuple[str, list[str]]:
    """An owner's own fields, and its people and categories one by one."""
    own, shared = "", []
    for name, element in fields:
        if name in _CATEGORIES:
            shared.append(_category_xml(element))
        elif name in PEOPLE:
            shared.append(_person_xml(name, element))
        elif name in _TEXTS and format == "atom":
            own += _text_xml(name, element)
        elif name == "image":
            parts = _children_xml(element, "url title link description width height")
            own += f"<image>{parts}</image>"
        else:
            text = inner_html(element) if name in ("title", "description") else text_of(element)
            own += f"<{name}>{escape(text, quote=False)}</{name}>"
    return own, shared


def _text_xml(name: str, element: Element) -> str:
    if "html" in element.get("type", "") or element.get("mode") == "base64" or len(element):
        return f'<{name} type="html">{escape(atom_html(element), quote=False)}</{name}>'
    return f"<{name}>{escape(element.text or '', quote=False)}</{name}>"


def _category_xml(element: Element) -> str:
    attributes = "".join(
        f' {name}="{escape(value.strip())}"'
        for name, value in element.items()
        if name in ("term", "scheme", "domain", "label")
    )
    text = "" if element.get("term") else text_of(element).strip()
    return f"<category{attributes}>{escape(text)}</category>" if text or attributes else ""


def _person_xml(name: str, element: Element) -> str:
    inner = _children_xml(element, "name email uri url")
    if not inner:
        text = text_of(element).strip()
        inner = escape(text)
        # feedparser's own split of "jo@example.online (Jo)" cuts the domain at four letters.
        if name != "dc:creator" and "@" in text and (email := _EMAIL.search(text)):
            rest = (text[: email.start()] + text[email.end() :]).replace("<>", "").replace("()", "")
            rest = re.sub(r'^\((.*)\)$|^"(.*)"$', r"\1\2", rest.strip())
            inner = f"<name>{escape(rest)}</name><email>{escape(email[1])}</email>"
        elif "@" in text or len(text) > _LONGEST_BARE_NAME or name == "contributor":
            inner = f"<name>{inner}</name>"
    return f"<{name}>{inner}</{name}>"


def _children_xml(element: Element, wanted: str) -> str:
    named = ((split(child.tag)[1], child) for child in element)
    return "".join(
        f"<{name}>{escape(text_of(child).strip())}</{name}>"
        for name, child in named
        if name in wanted.split()
    )


def _person_or_category(format: Format, parsed: dict[str, Any]) -> tuple[str, Any]:
    guess = untyped_text if format == "rss" else str
    for role in ("authors", "contributors"):
        if role in parsed:
            name, email, uri = (parsed[role][0].get(key, "") for key in ("name", "email", "href"))
            return role, Person(guess(name), email, uri)
    for tag in parsed.get("tags", ()):
        if term := guess(tag["term"] or tag["label"] or ""):
            return "tags", Category(term, tag["scheme"] or "", tag["label"] or "")
    return "", None


def _details(format: Format, parsed: dict[str, Any], shared: list[tuple[str, Any]]) -> Details:
    def text(key: str) -> str:
        value: str = parsed.get(key, "")
        if value and (format == "atom" or key == "subtitle"):
            return plain_text(value) if parsed[f"{key}_detail"]["type"] == "text/html" else value
        return untyped_text(value)

    image = parsed.get("image")
    return Details(
        text("title"),
        text("subtitle"),
        text("rights"),
        parsed.get("language", ""),
        read_date(parsed.get("published", ""), parsed.get("published_parsed")),
        read_date(parsed.get("updated", ""), parsed.get("updated_parsed")),
        tuple([value for role, value in shared if role == "authors"]),
        tuple([value for role, value in shared if role == "contributors"]),
        tuple(dict.fromkeys([value for role, value in shared if role == "tags"])),
        _image(image) if image and image.get("href") else None,
    )


def _image(image: dict[str, Any]) -> Image:
    return Image(
        image["href"],
        untyped_text(image.get("title", "")),
        image.get("link", ""),
        plain_text(image.get("subtitle", "")),
        image.get("width", 0),
        image.get("height", 0),
    )
