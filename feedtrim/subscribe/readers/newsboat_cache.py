"""newsboat's store of articles.

On quitting, newsboat deletes every article whose feed's address is not in the urls file, flagged
or not. So the cache must change along with that file.
"""

import os
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from feedtrim.errors import FeedError, LockedError
from feedtrim.feeds.model import Feed

_RENAME_FEED = """
UPDATE OR REPLACE rss_feed SET rssurl = :new, etag = '', lastmodified = 0 WHERE rssurl = :old
"""
_RENAME_ARTICLES = "UPDATE rss_item SET feedurl = :new WHERE feedurl = :old"
_RENAME_ID = """
UPDATE rss_item SET guid = :new WHERE guid = :old AND feedurl = :feed
AND NOT EXISTS (SELECT 1 FROM rss_item WHERE guid = :new)
"""


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def rename_feed(self, old: str, new: str) -> None:
        if old != new:
            for statement in (_RENAME_FEED, _RENAME_ARTICLES):
                self._database.execute(statement, {"old": old, "new": new})

    def rename_ids(self, feed: str, ids: Mapping[str, str]) -> dict[str, str]:
        """Those that were there to rename."""
        return {
            old: new
            for old, new in ids.items()
            if self._database.execute(_RENAME_ID, {"old": old, "new": new, "feed": feed}).rowcount
        }


def mangled_ids(feed: Feed) -> dict[str, str]:
    """The ids that newsboat would have stored if the source is not well-formed, and the true ones.

    After an error its parser drops each "&", and a bare one takes the next word with it. It reads
    our copy rightly, and so would show those articles twice.
    """
    ids = {
        entry.id or entry.link + (entry.published.text if entry.published else "")
        for entry in feed.entries
    }
    return {
        mangled: true
        for true in sorted(ids)
        for mangled in (true.replace("&", ""), re.sub(r"&[\w.:-]*", "", true))
        if mangled not in ids
    }


def feeds_in(path: Path) -> set[str]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            database.text_factory = os.fsdecode
            return {address for (address,) in database.execute("SELECT rssurl FROM rss_feed")}
    except sqlite3.Error as error:
        raise FeedError(f"cannot read newsboat's cache {path} ({error})") from None


@contextmanager
def changing(path: Path) -> Iterator[Cache]:
    """The cache changes only if the block succeeds."""
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("BEGIN EXCLUSIVE")
            yield Cache(database)
    except sqlite3.Error as error:
        raise FeedError(f"cannot update newsboat's cache {path} ({error})") from None


@contextmanager
def newsboat_kept_closed(path: Path) -> Iterator[None]:
    """Holds newsboat's own lock, which is of lockf's kind and so not seen by `locked`."""
    with open(lock := f"{path}.lock", "a") as file:
        try:
            os.lockf(file.fileno(), os.F_TLOCK, 0)
        except (BlockingIOError, PermissionError):
            raise LockedError("newsboat is running; quit it first") from None
        try:
            yield
        finally:
            os.unlink(lock)
