"""A page with each entry before and after."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from feedtrim.config.options import FeedOptions
from feedtrim.feeds.excerpts import EntryExcerpt, article_of, excerpts
from feedtrim.feeds.model import Entry, Feed
from feedtrim.feeds.trim import Setting, choose, vetted
from feedtrim.markup.excerpt import uncut, visible_text
from feedtrim.markup.units import count_words
from feedtrim.markup.urls import media_url
from feedtrim.pages.render import render


class Comparison(NamedTuple):
    title: str
    link: str
    date: datetime | None
    language: str
    before: str  # sanitised HTML
    after: str  # sanitised HTML
    words_before: int
    words_after: int


def preview(feeds: Sequence[Feed], options: FeedOptions, setting: Setting) -> str:
    feed, chosen = choose(feeds, options, setting)
    pairs = zip(chosen, excerpts(chosen, options), strict=True)
    entries = [_compare(entry, excerpt, feed) for entry, excerpt in pairs]
    unit, count = options.limit
    page = render(
        "preview.html",
        title=options.title or feed.title or "Untitled feed",
        limit=f"{count} {unit.removesuffix('s') if count == 1 else unit}",
        entries=entries,
        left_out=len(feed.entries) - len(entries),
    )
    return vetted(page, feeds, options, setting)


def _compare(entry: Entry, excerpt: EntryExcerpt, feed: Feed) -> Comparison:
    before = uncut(article_of(entry), entry.base, entry.link)
    without_link = excerpt.html.rpartition("<p><a")[0] if excerpt.truncated else ""
    return Comparison(
        title=entry.title,
        link=media_url(entry.link, None),
        date=entry.date,
        language=entry.language or feed.language,
        before=_lazy(before),
        after=_lazy(excerpt.html),
        words_before=count_words(visible_text(before)),
        words_after=count_words(visible_text(without_link or excerpt.html)),
    )


def _lazy(html: str) -> str:
    return html.replace("<img ", "<img loading=lazy ")
