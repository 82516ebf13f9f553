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
# feedparser takes quadratic time over one entry's categories, and over a bare name's letters.
_MOST_CATEGORIES = 50
_LONGEST_BARE_NAME = 200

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
    blocks = [_blocks(format, fields) for fields in owners]
    head, *items = (block for owned in blocks for block in owned)
    xml = head + "".join(f"<item>{item}</item>" for item in items)
    # Plain bytes would be tried as a file name.
    stream = io.BytesIO(_DOCUMENTS[format].format(xml).encode())
    result = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    parsed = iter([result.feed, *result.entries])
    # As plain dicts: feedparser's own answer "updated" with "published".
    return [_details(format, [dict.copy(next(parsed)) for _ in owned]) for owned in blocks]


def _blocks(format: Format, fields: Sequence[Field]) -> list[str]:
    """One owner's XML, with categories past the first batch in further blocks."""
    own, categories = [], []
    for name, element in fields:
        if name in _CATEGORIES:
            categories.append(_category_xml(element))
        elif name in PEOPLE:
            own.append(_person_xml(name, element))
        elif name in _TEXTS and format == "atom":
            own.append(_text_xml(name, element))
        elif name == "image":
            parts = _children_xml(element, "url title link description width height")
            own.append(f"<image>{parts}</image>")
        else:
            text = inner_html(element) if name in ("title", "description") else text_of(element)
            own.append(f"<{name}>{escape(text, quote=False)}</{name}>")
    batches = [
        "".join(categories[start : start + _MOST_CATEGORIES])
        for start in range(0, len(categories) or 1, _MOST_CATEGORIES)
    ]
    return ["".join(own) + batches[0], *batches[1:]]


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


def _details(format: Format, blocks: list[dict[str, Any]]) -> Details:
    own = blocks[0]
    guess = untyped_text if format == "rss" else str

    def text(key: str) -> str:
        if not (value := own.get(key)):
            return ""
        is_html = own[f"{key}_detail"]["type"] == "text/html"
        return (
            plain_text(value)
            if is_html and (format == "atom" or key == "subtitle")
            else guess(value)
        )

    def people(key: str) -> tuple[Person, ...]:
        return tuple(
            Person(guess(person.get("name", "")), person.get("email", ""), person.get("href", ""))
            for person in map(dict.copy, own.get(key, ()))
        )

    tags = (tag for block in blocks for tag in map(dict.copy, block.get("tags", ())))
    image = own.get("image")
    return Details(
        title=text("title"),
        subtitle=text("subtitle"),
        rights=text("rights"),
        language=own.get("language", ""),
        published=read_date(own.get("published", ""), own.get("published_parsed")),
        updated=read_date(own.get("updated", ""), own.get("updated_parsed")),
        authors=people("authors"),
        contributors=people("contributors"),
        categories=tuple(
            dict.fromkeys(
                Category(guess(term), tag["scheme"] or "", tag["label"] or "")
                for tag in tags
                if (term := tag["term"] or tag["label"])
            )
        ),
        image=_image(image) if image and image.get("href") else None,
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
