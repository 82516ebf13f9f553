"""Several feeds as one."""

from collections.abc import Sequence
from dataclasses import replace

from feedtrim.feeds.identity import derived_id, is_uri
from feedtrim.feeds.model import Entry, Feed, Person, Source
from feedtrim.feeds.select import newest_first


def merge(feeds: Sequence[Feed], name: str) -> Feed:
    """Newest first. Of an entry that several feeds carry, the earliest feed's copy stays."""
    entries: list[Entry] = []
    ids: set[str] = set()
    earlier_links: set[str] = set()  # within one feed, many entries may share a link
    for feed in feeds:
        own_ids = set()
        for entry in feed.entries:
            key = (entry.id or "").strip()
            if entry.link in earlier_links or key in own_ids or (key in ids and is_uri(key)):
                continue
            if key in ids:  # two sites both numbering their posts
                entry = replace(entry, id=derived_id(feed.link, key), is_permalink="false")
            if key:
                own_ids.add(key)
            entries.append(_credited(entry, feed))
        ids |= own_ids
        earlier_links |= {entry.link for entry in feed.entries} - {"", feed.link}
    languages = {feed.language for feed in feeds}
    return Feed(
        format="rss" if all(feed.format == "rss" for feed in feeds) else "atom",
        id=derived_id(name),
        title=name,
        language=languages.pop() if len(languages) == 1 else "",
        entries=tuple(newest_first(entries)),
    )


def _credited(entry: Entry, feed: Feed) -> Entry:
    """The credit links to the site: the feed's own address may be private."""
    return replace(
        entry,
        published=entry.published or entry.updated,
        source=entry.source or Source(feed.title or feed.link, feed.link),
        authors=entry.authors
        or tuple(author._replace(extensions=()) for author in feed.authors)
        or ((Person(feed.title),) if feed.title else ()),
        language=entry.language or feed.language,
    )
