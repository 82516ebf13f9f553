"""A page with each entry before and after."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from feedtrim.feeds.merge import merge
from feedtrim.feeds.model import Entry, Feed
from feedtrim.feeds.select import select
from feedtrim.feeds.trim import Setting, article_of, trim_entry
from feedtrim.markup.excerpt import uncut, visible_text
from feedtrim.markup.units import count_words
from feedtrim.markup.urls import media_url
from feedtrim.options import FeedOptions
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
    feed = merge(feeds, setting.merged_as) if setting.merged_as else feeds[0]
    entries = [_compare(entry, feed, options) for entry in select(feed, options, setting.now)]
    unit, count = options.limit
    page = render(
        "preview.html",
        title=options.title or feed.title or "Untitled feed",
        limit=f"{count} {unit.removesuffix('s') if count == 1 else unit}",
        entries=entries,
        left_out=len(feed.entries) - len(entries),
    )
    return setting.secrets.scrub(page)


def _compare(entry: Entry, feed: Feed, options: FeedOptions) -> Comparison:
    before = uncut(article_of(entry), entry.base, entry.link)
    after = trim_entry(entry, options).summary
    without_link = trim_entry(entry, replace(options, read_more="")).summary
    return Comparison(
        title=entry.title,
        link=media_url(entry.link, None),
        date=entry.date,
        language=entry.language or feed.language,
        before=_lazy(before),
        after=_lazy(after),
        words_before=count_words(visible_text(before)),
        words_after=count_words(visible_text(without_link)),
    )


def _lazy(html: str) -> str:
    return html.replace("<img ", "<img loading=lazy ")
