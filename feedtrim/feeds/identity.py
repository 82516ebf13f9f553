"""The ids and dates that Atom demands and a source may lack."""

import re
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime

from feedtrim.feeds.model import Date, Entry, Feed, Person, replace

EPOCH = datetime.fromtimestamp(0, UTC)


def is_uri(text: str) -> bool:
    return re.match(r"[a-zA-Z][\w+.-]*:\S", text) is not None


def derived_id(*parts: str) -> str:
    """Readers have these stored, so the recipe must never change."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "\n".join(parts)).urn


def with_ids(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Give each entry that lacks an id one made from its link and date, which edits leave alone.

    The title is added only where those two are missing or shared with another entry.
    """
    taken: dict[str, int] = {}
    named = []
    for entry in entries:
        if entry.id is None:
            date = entry.published or entry.updated
            parts = [entry.link, date.text if date else ""]
            if not all(parts) or derived_id(*parts) in taken:
                parts.append(entry.title or entry.content or entry.summary)
            identifier = derived_id(*parts)
            taken[identifier] = copies = taken.get(identifier, 0) + 1
            entry = replace(
                entry, id=identifier if copies == 1 else derived_id(*parts, str(copies))
            )
        named.append(entry)
    return tuple(named)


def complete_for_atom(
    feed: Feed, first_seen: Mapping[str, float] | None, now: float
) -> tuple[Feed, dict[str, float]]:
    """The feed with every date and author that Atom needs, and the first sightings it used.

    With no memory of sightings, an undated entry takes the feed's date: the clock never shows.
    """
    sightings: dict[str, float] = {}
    stated = _usable(feed.updated) or _usable(feed.published)

    def stand_in(identifier: str) -> Date:
        if first_seen is None:
            return stated or Date("", EPOCH)
        key = derived_id(identifier)  # an id may hold a token
        sightings[key] = first_seen.get(key, int(now))
        return Date("", datetime.fromtimestamp(sightings[key], UTC))

    entries = tuple(
        entry
        if _usable(entry.updated)
        else replace(entry, updated=_usable(entry.published) or stand_in(entry.id or ""))
        for entry in feed.entries
    )
    dates = (entry.updated for entry in entries if entry.updated)
    newest = max(dates, key=lambda date: date.when or EPOCH, default=None)
    credit = (Person(feed.title or "Unknown"),)
    needs_author = not feed.authors and not all(entry.authors for entry in entries)
    if needs_author and any(entry.is_whole for entry in entries):
        # On the feed, the credit would reach entries that must stay as they came.
        entries = tuple(
            e if e.authors or e.is_whole else replace(e, authors=credit) for e in entries
        )
        needs_author = False
    completed = replace(
        feed,
        id=feed.id or (feed.link if is_uri(feed.link) else derived_id(feed.title)),
        updated=_usable(feed.updated) or newest or stated or stand_in(""),
        authors=credit if needs_author else feed.authors,
        entries=entries,
    )
    return completed, sightings


def _usable(date: Date | None) -> Date | None:
    return date if date and (date.when or date.valid_in == "atom") else None
