"""Several feeds as one."""

from collections.abc import Sequence
from dataclasses import replace

from feedtrim.feeds.identity import derived_id, is_uri
from feedtrim.feeds.model import Entry, Feed, Person, Source
from feedtrim.feeds.select import newest_first


def merge(feeds: Sequence[Feed], name: str, previous: Feed | None = None) -> Feed:
    """Newest first. Of an entry that several feeds carry, the earliest feed's copy stays.

    Two sites may both number their posts. Whose entry had an id in the `previous` result keeps it.
    """
    entries: list[Entry] = []
    owners = {(e.id or "").strip(): _site(e) for e in previous.entries} if previous else {}
    uris: set[str] = set()
    earlier_links: set[str] = set()  # within one feed, many entries may share a link
    for feed in feeds:
        own_ids = set()
        for entry in feed.entries:
            key = (entry.id or "").strip()
            if entry.link in earlier_links or key in own_ids or key in uris:
                continue
            entry = _credited(entry, feed)
            if is_uri(key):
                uris.add(key)
            elif key:
                own_ids.add(key)
                qualified = derived_id(_site(entry), key)
                if qualified in owners or owners.setdefault(key, _site(entry)) != _site(entry):
                    entry = replace(entry, id=qualified, is_permalink="false")
            entries.append(entry)
        earlier_links |= {entry.link for entry in feed.entries} - {"", feed.link}
    languages = {feed.language for feed in feeds}
    return Feed(
        format="rss" if all(feed.format == "rss" for feed in feeds) else "atom",
        id=derived_id(name),
        title=name,
        language=languages.pop() if len(languages) == 1 else "",
        entries=tuple(newest_first(entries)),
    )


def _credit(feed: Feed) -> tuple[str, str]:
    """It links to the site: the feed's own address may be private."""
    return feed.title or feed.link, feed.link


def _credited(entry: Entry, feed: Feed) -> Entry:
    return replace(
        entry,
        published=entry.published or entry.updated,
        source=entry.source or Source(*_credit(feed)),
        authors=entry.authors
        or tuple(author._replace(extensions=()) for author in feed.authors)
        or ((Person(feed.title),) if feed.title else ()),
        language=entry.language or feed.language,
    )


def left_by_missing_sources(previous: Feed, present: Sequence[Feed]) -> Feed:
    """The entries of the last result that none of the `present` feeds is credited with."""
    credits = set(map(_credit, present))
    left = (e for e in previous.entries if not (e.source and e.source[:2] in credits))
    return replace(previous, entries=tuple(replace(entry, is_excerpt=True) for entry in left))


def _site(entry: Entry) -> str:
    host = entry.link.partition("://")[2].partition("/")[0]
    return host or (entry.source.title if entry.source else "")
