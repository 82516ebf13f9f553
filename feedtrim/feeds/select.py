"""Choose entries, before any is excerpted."""

import re
from collections.abc import Callable, Iterable, Sequence

from feedtrim.config.options import FeedOptions
from feedtrim.feeds.model import Entry, Feed, Person


def select(feed: Feed, options: FeedOptions, now: float) -> list[Entry]:
    """In the feed's own order. An entry with no date is never too old."""
    is_included, is_excluded = _matcher(options.include, feed), _matcher(options.exclude, feed)
    entries = [
        entry
        for entry in feed.entries
        if (not options.include or is_included(entry))
        and not (options.exclude and is_excluded(entry))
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


def _matcher(patterns: Sequence[re.Pattern[str]], feed: Feed) -> Callable[[Entry], bool]:
    def is_in(texts: Iterable[str]) -> bool:
        return any(pattern.search(text) for text in texts if text for pattern in patterns)

    def is_among(people: Iterable[Person]) -> bool:
        return is_in(text for person in people for text in (person.name, person.email))

    is_feeds_author = is_among(feed.authors)
    return lambda entry: (
        is_in([entry.title])
        or is_in(text for each in entry.categories for text in (each.term, each.label))
        or (is_among(entry.authors) if entry.authors else is_feeds_author)
    )
