"""Several feeds as one."""

from collections.abc import Sequence
from typing import NamedTuple

from feedtrim.feeds.identity import derived_id, is_uri
from feedtrim.feeds.model import Entry, Feed, Person, Source, replace
from feedtrim.feeds.select import newest_first
from feedtrim.markup.urls import host_and_path

WHOLE = "_whole"  # after a source's mark, for an entry that `cut_from` left uncut


class Part(NamedTuple):
    source: str  # its mark
    feed: Feed


def merge(parts: Sequence[Part], name: str, last: Sequence[Part] = ()) -> tuple[Feed, list[Part]]:
    """The feed, newest first, and the part that each of its entries came from.

    Of an entry that several parts carry, the earliest one's copy stays. Two sites may both number
    their posts: whose entry had an id in the `last` result keeps it.
    """
    entries: list[Entry] = []
    origins: dict[int, Part] = {}
    owners = {
        (entry.id or "").strip(): {part.source, _site(entry)}
        for part in last
        for entry in part.feed.entries
    }
    uris: set[str] = set()
    earlier_links: set[str] = set()  # within one feed, many entries may share a link
    for part in parts:
        feed, own_ids = part.feed, set()
        for entry in feed.entries:
            key = (entry.id or "").strip()
            if entry.link in earlier_links or key in own_ids or key in uris:
                continue
            entry = _credited(entry, feed)
            if is_uri(key):
                uris.add(key)
            elif key:
                own_ids.add(key)
                qualified, claim = derived_id(_site(entry), key), {part.source, _site(entry)}
                if qualified in owners or claim.isdisjoint(owners.setdefault(key, claim)):
                    entry = replace(entry, id=qualified, is_permalink="false")
            entries.append(entry)
            origins[id(entry)] = part
        earlier_links |= {entry.link for entry in feed.entries} - {"", feed.link}
    languages = {part.feed.language for part in parts}
    merged = Feed(
        format="rss" if all(part.feed.format == "rss" for part in parts or last) else "atom",
        id=derived_id(name),
        title=name,
        language=languages.pop() if len(languages) == 1 else "",
        entries=tuple(newest_first(entries)),
    )
    return merged, [origins[id(entry)] for entry in merged.entries]


def parts_of(last: Feed, sources: Sequence[str]) -> list[Part]:
    """A merged output taken apart again. `sources` has a mark for each entry, if they are known."""
    if len(sources) != len(last.entries):
        return [Part("", last)]
    groups: dict[str, list[Entry]] = {}
    for source, entry in zip(sources, last.entries, strict=True):
        read_back = replace(entry, is_excerpt=not source.endswith(WHOLE))
        groups.setdefault(source.removesuffix(WHOLE), []).append(read_back)
    return [Part(source, replace(last, entries=tuple(own))) for source, own in groups.items()]


def has_an_entry_of(output: Feed, feeds: Sequence[Feed]) -> bool:
    known = {(entry.link or entry.id, entry.title) for feed in feeds for entry in feed.entries}
    return any((entry.link or entry.id, entry.title) in known for entry in output.entries)


def _credited(entry: Entry, feed: Feed) -> Entry:
    """The credit links to the site, as the feed's own address may be private."""
    return replace(
        entry,
        published=entry.published or entry.updated,
        source=entry.source or Source(feed.title or feed.link, feed.link),
        authors=entry.authors
        or tuple(author._replace(extensions=()) for author in feed.inherited_authors)
        or ((Person(feed.title),) if feed.title else ()),
        language=entry.language or feed.language,
        original=None,  # its relative links and its authors would mean something else here
    )


def _site(entry: Entry) -> str:
    return host_and_path(entry.link)[0] or (entry.source.title if entry.source else "")
