"""Choose entries, before any is excerpted."""

import re
from collections.abc import Sequence

from feedtrim.config.options import FeedOptions
from feedtrim.feeds.model import Entry, Feed


def select(feed: Feed, options: FeedOptions, now: float) -> list[Entry]:
    """In the feed's own order. An entry with no date is never too old."""
    entries = [
        entry
        for entry in feed.entries
        if (not options.include or _matches(options.include, entry, feed))
        and not (options.exclude and _matches(options.exclude, entry, feed))
        and not (options.max_age and entry.date and entry.date.timestamp() < now - options.max_age)
    ]
    if options.max_entries and len(entries) > options.max_entries:
        dated = all(entry.date for entry in entries)
        chosen = set(map(id, (newest_first(entries) if dated else entries)[: options.max_entries]))
        entries = [entry for entry in entries if id(entry) in chosen]
    return entries


def newest_first(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(
        entries, key=lambda entry: -entry.date.timestamp() if entry.date else float("inf")
    )


def _matches(patterns: Sequence[re.Pattern[str]], entry: Entry, feed: Feed) -> bool:
    texts = [entry.title]
    for category in entry.categories:
        texts += (category.term, category.label)
    for author in entry.authors or feed.authors:
        texts += (author.name, author.email)
    return any(pattern.search(text) for pattern in patterns for text in texts if text)
