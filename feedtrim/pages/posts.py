"""A trimmed feed's entries, as a page shows them."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote

from feedtrim.feeds import extensions
from feedtrim.feeds.links import enclosure_type
from feedtrim.feeds.model import Entry, Feed
from feedtrim.markup.sanitise import sanitise
from feedtrim.pages.direction import direction
from feedtrim.text import is_web_address

PICTURE = re.compile(r'<img (?![^<>]* width="[0-9]{1,2}")')  # not an emoji or an icon
EMBED = re.compile(r"<(?:audio|iframe|video)\b")
_IMAGE = re.compile(r"<img( [^<>]*)")
_SIZE = re.compile(r' (width|height)="([0-9]+)')
_TOP_HEADING = re.compile(r"(</?h)[12]\b")


class Site(NamedTuple):
    title: str
    link: str


class Enclosure(NamedTuple):
    url: str
    kind: str  # the first half of its media type
    file_name: str
    size: int  # 0 if unknown


class Post(NamedTuple):
    title: str
    link: str
    date: datetime | None
    authors: list[str]
    source: Site | None
    language: str
    direction: str
    html: str  # sanitised
    thumbnail: str
    shows_thumbnail: bool  # not beside the excerpt's own picture, nor if other entries share it
    enclosures: list[Enclosure]


def posts(feed: Feed) -> list[Post]:
    thumbnails = [next(filter(is_web_address, _pictures(entry)), "") for entry in feed.entries]
    uses = Counter(thumbnails)
    return [
        _post(entry, feed, thumbnail, is_own=uses[thumbnail] == 1)
        for entry, thumbnail in zip(feed.entries, thumbnails, strict=True)
    ]


def for_page(html: str) -> str:
    """Sanitised, below the post's own heading, and loading pictures only as they come in view."""
    html = _IMAGE.sub(_fitted, _TOP_HEADING.sub(r"\g<1>3", sanitise(html)))
    # YouTube's player refuses a page that sends no referrer.
    return html.replace("<iframe ", "<iframe referrerpolicy=strict-origin ")


def web_link(url: str) -> str:
    return url.strip() if is_web_address(url.strip()) else ""


def _fitted(image: re.Match[str]) -> str:
    """The style sheet needs a picture's stated size to scale it down in proportion."""
    sizes = "".join(f"--{name}:{pixels};" for name, pixels in _SIZE.findall(image[1]))
    return f"<img loading=lazy{sizes and ' style=' + sizes}{image[1]}"


def _post(entry: Entry, feed: Feed, thumbnail: str, is_own: bool) -> Post:
    html = for_page(entry.summary)
    has_picture = PICTURE.search(html) or "<iframe" in html or "<video" in html
    language = entry.language or feed.language
    source = entry.source and entry.source.title and entry.source
    names = dict.fromkeys(person.name for person in entry.authors or feed.inherited_authors)
    said_already = ("", feed.title, source and source.title)
    return Post(
        title=entry.title,
        link=web_link(entry.link or entry.unlinked_page),
        date=entry.date,
        authors=[name for name in names if name not in said_already],
        source=Site(source.title, web_link(source.url)) if source else None,
        language=language,
        direction=direction(language, f"{entry.title} {html}"),
        html=html,
        thumbnail=thumbnail,
        shows_thumbnail=bool(thumbnail) and is_own and not has_picture,
        enclosures=[each for each in _enclosures(entry) if each.url != thumbnail],
    )


def _pictures(entry: Entry) -> Iterator[str]:
    """In the order of preference."""
    for element in extensions.find(entry.extensions, "media:thumbnail"):
        yield element.get("url") or (element.text or "").strip()
    for enclosure in _enclosures(entry):
        if enclosure.kind == "image":
            yield enclosure.url
    for element in extensions.find(entry.extensions, "media:content"):
        url = element.get("url", "")
        kind = element.get("medium") or element.get("type") or enclosure_type(url)
        if kind.startswith("image"):
            yield url
    for element in extensions.find(entry.extensions, "itunes:image"):
        yield element.get("href", "")


def _enclosures(entry: Entry) -> Iterator[Enclosure]:
    for link in entry.links:
        if link.rel == "enclosure" and is_web_address(link.href):
            attributes = dict(link.attributes)
            length = attributes.get("length", "")
            yield Enclosure(
                url=link.href,
                kind=(attributes.get("type") or enclosure_type(link.href)).partition("/")[0],
                file_name=unquote(re.split("[?#]", link.href)[0]).rstrip("/").rpartition("/")[2],
                size=int(length) if re.fullmatch("[0-9]{1,15}", length) else 0,
            )
