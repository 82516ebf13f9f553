"""One model for every dialect. Text is plain unless a field says HTML, and links are absolute."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

from lxml import etree

from feedtrim.text import lazy_re

Element = etree._Element
Format = Literal["rss", "atom"]

MOST_INHERITED_AUTHORS = 10

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(owner, /, **changes):
        """Like `dataclasses.replace`, which takes six times as long over an entry's many fields."""
        copy = object.__new__(type(owner))
        object.__setattr__(copy, "__dict__", vars(owner) | changes)
        return copy


_LANGUAGE = lazy_re(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{1,8})*")


class Date(NamedTuple):
    text: str  # as the source spelled it
    when: datetime | None  # None if unreadable or implausible
    valid_in: Format | None = None


class Person(NamedTuple):
    name: str
    email: str = ""
    uri: str = ""
    extensions: tuple[Element, ...] = ()

    @property
    def has_email(self) -> bool:
        return re.fullmatch(r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+", self.email, re.ASCII) is not None

    def as_atom(self) -> dict[str, str]:
        email = self.email if self.has_email else ""
        parts = {"name": self.name or self.email, "email": email, "uri": self.uri}
        return {name: text for name, text in parts.items() if text}


class Category(NamedTuple):
    term: str
    scheme: str = ""
    label: str = ""


class Link(NamedTuple):
    rel: str
    href: str
    attributes: tuple[tuple[str, str], ...] = ()
    extensions: tuple[Element, ...] = ()


class Image(NamedTuple):
    url: str
    title: str = ""
    link: str = ""
    description: str = ""
    width: int = 0
    height: int = 0


class Source(NamedTuple):
    """Where an entry was first published."""

    title: str
    url: str
    details: tuple[Element, ...] = ()  # the children of an Atom <source>


class Details(NamedTuple):
    """What feedparser reads of a feed or an entry."""

    title: str = ""
    published: Date | None = None
    updated: Date | None = None
    rights: str = ""
    authors: tuple[Person, ...] = ()
    contributors: tuple[Person, ...] = ()
    categories: tuple[Category, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Metadata:
    """What feeds and entries both have."""

    id: str | None = None  # byte for byte
    title: str = ""
    link: str = ""  # the entry's page, or the feed's site; also in `links`
    links: tuple[Link, ...] = ()
    published: Date | None = None
    updated: Date | None = None
    authors: tuple[Person, ...] = ()
    contributors: tuple[Person, ...] = ()
    categories: tuple[Category, ...] = ()
    rights: str = ""
    language: str = ""
    # Live lxml elements: trimming edits them and writing moves them, so a model is used once.
    extensions: tuple[Element, ...] = ()
    rss_only: tuple[Element, ...] = ()
    original: Element | None = None  # the source's own element, for what is written as it came

    @property
    def date(self) -> datetime | None:
        return (self.published and self.published.when) or (self.updated and self.updated.when)


@dataclass(frozen=True, kw_only=True, eq=False)
class Entry(Metadata):
    is_permalink: str | None = "false"  # the guid's attribute; None where RSS left it out
    ahead_of_id: str = ""  # the tag of an extension that a reader takes for the id
    content: str = ""  # HTML
    summary: str = ""  # HTML
    base: str | None = None  # what the HTML's relative addresses start from
    link_base: str | None = None  # and what a relative link to its page started from
    unlinked_page: str = ""  # for an Atom entry with no link, an id that is a web address
    is_excerpt: bool = False  # read back from our own output
    keeps_body: bool = False  # its title and body are its identity, so they are not respelled
    is_whole: bool = False  # to be written as it came
    comments: str = ""
    source: Source | None = None
    digest: str = ""  # of all that it was read from, if it is to be remembered


@dataclass(frozen=True, kw_only=True, eq=False)
class Feed(Metadata):
    format: Format
    entries: tuple[Entry, ...] = ()
    subtitle: str = ""
    icon: str = ""
    image: Image | None = None
    link_is_relative: bool = False  # so `link` shows part of the feed's own address
    ttl: int | None = None  # seconds for which the publisher asks not to be fetched again

    @property
    def inherited_authors(self) -> tuple[Person, ...]:
        """For entries with none of their own. Each repeats them, so there is a limit."""
        return self.authors[:MOST_INHERITED_AUTHORS]

    def outline(self) -> "Feed":
        """Enough to choose entries by date, and no element that choosing could edit."""
        entries = tuple(
            replace(BLANK, id=e.id, link=e.link, published=e.published, updated=e.updated)
            for e in self.entries
        )
        return Feed(format=self.format, link=self.link, entries=entries)


BLANK = Entry()  # to fill in with `replace`, which is quicker than making one


def language_tag(*candidates: str | None) -> str:
    """The first that has the shape of a language tag."""
    for candidate in filter(None, candidates):
        if _LANGUAGE.fullmatch(tag := candidate.strip().replace("_", "-")):
            return tag
    return ""
