"""What one run remembers for the next, in one SQLite file. Losing it costs a refetch."""

import json
import os
import sqlite3
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from feedtrim.errors import ConfigError
from feedtrim.fetch.download import Download

FORMAT_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS feeds (name TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bodies (
    feed TEXT, source TEXT, body BLOB NOT NULL, content_type TEXT, url TEXT,
    PRIMARY KEY (feed, source)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_PASSING_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, KeyError, AttributeError)


@dataclass
class SourceState:
    validators: Mapping[str, str] = field(default_factory=dict)
    digest: str = ""  # of the last good body
    size: int = 0
    checked: float = 0
    asked_with: str = ""  # the feed's fingerprint at that time
    not_before: float = 0
    gone: bool = False
    moved_to: str | None = None
    error: str | None = None


@dataclass
class FeedState:
    fingerprint: str = ""  # of all that shaped the output, bar the sources' bytes
    output_digest: str = ""
    title: str = ""
    last_success: float | None = None
    last_change: float | None = None
    error: str | None = None
    failing_since: float | None = None
    expires: float | None = None
    first_seen: dict[str, float] = field(default_factory=dict)
    sources: dict[str, SourceState] = field(default_factory=dict)  # by a digest of the address


class State:
    """Changes wait in memory until `save`."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.path = folder / "state.sqlite3"
        self.feeds: dict[str, FeedState] = {}
        self.save_error: str | None = None
        self._read_only = read_only
        self._pending: list[tuple[str, tuple[object, ...]]] = []
        self._connection: sqlite3.Connection | None = None
        try:
            if not read_only or self.path.exists():
                self._open()
        except OSError as error:
            problem = f"cannot open {self.path} ({error.strerror}); check state_dir"
            raise ConfigError(problem) from None
        except _DAMAGE as error:
            self._fail(error)

    def _open(self) -> None:
        if not self._read_only:
            os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
        self._connection = connection = sqlite3.connect(self.path)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise ConfigError(f"{self.path} is from a newer feedtrim; upgrade, or delete the file")
        if not version and not self._read_only:
            connection.executescript(_SCHEMA)
        rows = connection.execute("SELECT name, record FROM feeds")
        self.feeds = {name: _feed_state(json.loads(record)) for name, record in rows}

    def _fail(self, error: Exception) -> None:
        """Start again from a damaged file. A full or locked one may serve next time."""
        if self._read_only:
            return
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _PASSING_FAULTS:
            self.close()
            with suppress(OSError, *_DAMAGE):
                self.path.unlink()
                self._open()
                return
        self.close()
        self.save_error = f"cannot write {self.path} ({error}); check its space and permissions"

    def put(self, name: str, feed: FeedState) -> None:
        self.feeds[name] = feed
        record = json.dumps(feed, default=vars)
        self._pending.append(("REPLACE INTO feeds VALUES (?, ?)", (name, record)))

    def body(self, name: str, source: str) -> Download | None:
        """A merged feed keeps each source's last good download, for when that source is down."""
        query = "SELECT body, content_type, url FROM bodies WHERE feed = ? AND source = ?"
        with suppress(zlib.error, *_DAMAGE):
            if self._connection and (
                row := self._connection.execute(query, (name, source)).fetchone()
            ):
                return Download(zlib.decompress(row[0]), row[1], row[2])
        return None

    def put_body(self, name: str, source: str, download: Download) -> None:
        packed = zlib.compress(download.body or b"", 1)
        row = (name, source, packed, download.content_type, download.url)
        self._pending.append(("REPLACE INTO bodies VALUES (?, ?, ?, ?, ?)", row))

    def drop_body(self, name: str, source: str) -> None:
        self._pending.append(("DELETE FROM bodies WHERE feed = ? AND source = ?", (name, source)))

    def keep_only(self, names: Collection[str]) -> None:
        for name in self.feeds.keys() - names:
            self._pending.append(("DELETE FROM feeds WHERE name = ?", (name,)))
            self._pending.append(("DELETE FROM bodies WHERE feed = ?", (name,)))

    def save(self) -> None:
        pending, self._pending = self._pending, []
        if self._connection and not self._read_only:
            try:
                with self._connection:
                    for statement, values in pending:
                        self._connection.execute(statement, values)
            except sqlite3.DatabaseError as error:
                self._fail(error)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _feed_state(record: dict[str, Any]) -> FeedState:
    sources = {key: SourceState(**source) for key, source in record.pop("sources").items()}
    return FeedState(**record, sources=sources)
