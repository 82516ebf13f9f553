"""No side field keeps more of an article than its excerpt has."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from lxml import etree

from feedtrim.config.options import ExcerptOptions, FeedOptions
from feedtrim.feeds import namespaces as ns
from feedtrim.feeds.bodies import field_html
from feedtrim.feeds.excerpts import EntryExcerpt
from feedtrim.feeds.extensions import FULL_TEXTS, disarmed, wanted
from feedtrim.feeds.model import Element, Entry, Feed, Link, Person, replace
from feedtrim.feeds.text_kinds import (
    as_html,
    html_from_text,
    is_html_text,
    plain_text,
    text_from_html,
)
from feedtrim.markup.excerpt import cut, limit_of
from feedtrim.markup.post import Post
from feedtrim.markup.tags import names
from feedtrim.text import lazy_re, mended

Holder = TypeVar("Holder", Link, Person)
Clean = Callable[[tuple[Element, ...]], tuple[Element, ...]]

# Whole names, which mean the same in every vocabulary that uses them.
_PROSE = names(
    "description summary abstract subtitle content body text html teaser excerpt encoded "
    "markdown fulltext full-text"
)
_LABELS = names("title keywords credit rights license subject category author creator")
_TEXTS = _PROSE | _LABELS | names("name person location")
_ENTRIES = ("{*}item", "{*}entry", "{*}liveItem")
_HTML_BLOCKS = names("p div br ul ol table blockquote pre")
_MARKUP = lazy_re(r"<(?!/?p>|br>)")  # beyond what plain text is given
_WORD = lazy_re(r"\w+")
_SHORTEST_COPY = 60  # characters; anything shorter gives no article away
_LONGEST_LABEL = 400
_LONGEST_UNKNOWN_PROSE = 1000
_PHRASE = 6  # words


def carried(extensions: Iterable[Element], can_cut: bool) -> tuple[Element, ...]:
    """Those that `of_entry` will not drop. `can_cut` is false if nothing leads to the rest."""
    return wanted(e for e in extensions if not (can_cut and _is_full_text(e)))


def of_entry(entry: Entry, article: str, excerpt: EntryExcerpt, options: FeedOptions) -> Entry:
    """Edits the entry's elements in place."""
    _mend(entry.extensions)
    clean: Clean = disarmed
    if not excerpt.must_stay_whole:
        clean = _Cutter(article, options, _shared_cut(article, excerpt, options)).cleaned
    return cleaned(entry, clean, clean(entry.extensions))


def _shared_cut(article: str, excerpt: EntryExcerpt, options: FeedOptions) -> str | None:
    """FreshRSS shows a video's description under the excerpt, so it loses the same furniture."""
    if not excerpt.truncated or _MARKUP.search(article):
        return None
    text, has_link, _ = excerpt.html.rpartition("<p><a href=")
    return text if has_link and options.read_more else excerpt.html


def cleaned(entry: Entry, clean: Clean, extensions: tuple[Element, ...]) -> Entry:
    """With these extensions, and with `clean` applied to each of its other foreign elements."""
    return replace(
        entry,
        extensions=extensions,
        rss_only=clean(entry.rss_only),
        authors=_holding(entry.authors, clean),
        links=_holding(entry.links, clean),
        source=entry.source and entry.source._replace(details=clean(entry.source.details)),
    )


def of_feed(feed: Feed, options: ExcerptOptions) -> Feed:
    """What describes the feed stays whole, but an entry inside an extension is cut."""
    _mend(feed.extensions)
    cutter = _Cutter("", options)
    for extension in (*feed.extensions, *feed.rss_only):
        if next(extension.iter(*_ENTRIES), None) is not None:
            cutter.cleaned([extension])
    return replace(
        feed,
        extensions=disarmed(feed.extensions),
        rss_only=disarmed(feed.rss_only),
        authors=_holding(feed.authors, disarmed),
        links=_holding(feed.links, disarmed),
    )


def _mend(extensions: Iterable[Element]) -> None:
    """Only what is known to be text, as an id or an address must stay as it came."""
    for extension in extensions:
        for element in extension.iter(etree.Element) if len(extension) else (extension,):
            text = element.text
            if text and not text.isascii() and ns.split(element.tag)[1].lower() in _TEXTS:
                element.text = mended(text)


def _holding(owners: tuple[Holder, ...], clean: Clean) -> tuple[Holder, ...]:
    return tuple(o._replace(extensions=clean(o.extensions)) if o.extensions else o for o in owners)


def _is_full_text(element: Element) -> bool:
    return ns.name_of(str(element.tag)) in FULL_TEXTS


class _Cutter:
    def __init__(self, article: str, options: ExcerptOptions, its_cut: str | None = None) -> None:
        self._article = article
        self._options = options
        # Podcasts give one text under several names.
        self._cuts: dict[str, str | None] = {} if its_cut is None else {article: its_cut}

    def cleaned(self, extensions: Iterable[Element]) -> tuple[Element, ...]:
        if not extensions:
            return ()
        kept = [e for e in extensions if not _is_full_text(e)]
        pending = list(kept)
        while pending:
            element = pending.pop()
            for name, value in element.items():
                if len(value) > _LONGEST_LABEL and self._is_copy(value):
                    element.set(name, text_from_html(self._cut(as_html(value)) or as_html(value)))
            if self._holds_prose(element):
                self._shorten(element, field_html(element))
            elif self._is_in_pieces(element):
                self._shorten(element, html_from_text(" ".join(element.itertext())))
            else:
                pending += element.iterchildren(etree.Element)
        return disarmed(kept)

    def _holds_prose(self, element: Element) -> bool:
        name = ns.split(element.tag)[1].lower()
        if len(element):
            is_html = _is_inline_html(element)
            return is_html and (name in _PROSE or self._is_copy(" ".join(element.itertext())))
        text = element.text or ""
        if name not in _PROSE:
            return (name not in _LABELS or len(text) > _LONGEST_LABEL) and self._is_copy(text)
        is_one_line = "<" not in text and "\n" not in text
        return not is_one_line or limit_of(self._options).cut(text) is not None

    def _is_in_pieces(self, element: Element) -> bool:
        """An article as a run of like elements, each too short to notice."""
        if len(element) < 3 or ns.name_of(str(element.tag)).startswith("media:"):
            return False
        is_run = len({child.tag for child in element}) == 1
        is_flat = not any(len(child) for child in element)
        return is_run and is_flat and self._is_copy(" ".join(element.itertext()))

    def _is_copy(self, text: str) -> bool:
        """Whether the text is the article again, or is too long to be anything else."""
        if len(text) < _SHORTEST_COPY or (text.isascii() and " " not in text):
            return False
        words = _WORD.findall(plain_text(text[:5000]))
        is_wordy = sum(map(str.isalpha, words)) > len(words) / 2 > 40
        if is_wordy and len(text) > _LONGEST_UNKNOWN_PROSE:
            return True
        samples = (tuple(words[start : start + _PHRASE]) for start in (0, len(words) // 2))
        return any(len(sample) == _PHRASE and sample in self._phrases for sample in samples)

    @cached_property
    def _phrases(self) -> set[tuple[str, ...]]:
        words = _WORD.findall(plain_text(self._article))
        return set(zip(*(words[start:] for start in range(_PHRASE)), strict=False))

    def _shorten(self, element: Element, html: str) -> None:
        """Plain text stays plain, with its lines."""
        is_html = (
            len(element) > 0
            or "html" in element.get("type", "")
            or is_html_text(element.text or "")
        )
        if (shorter := self._cut(html)) is not None:
            del element[:]
            element.text = shorter if is_html else text_from_html(shorter)
            if element.get("type") == "xhtml":
                element.set("type", "html")

    def _cut(self, html: str) -> str | None:
        if html not in self._cuts:
            result = cut(html, _without_pictures(self._options), Post())
            self._cuts[html] = result.html if result.truncated else None
        return self._cuts[html]


def _is_inline_html(element: Element) -> bool:
    """As opposed to a structure of further extension elements."""
    if any(text and not text.isspace() for text in (element.text, *(c.tail for c in element))):
        return True
    children = (ns.split(child.tag) for child in element.iterchildren(etree.Element))
    return any(namespace == ns.XHTML or name in _HTML_BLOCKS for namespace, name in children)


@lru_cache(maxsize=8)
def _without_pictures(options: ExcerptOptions) -> ExcerptOptions:
    return dataclasses.replace(options, plain=False, max_images=0)
