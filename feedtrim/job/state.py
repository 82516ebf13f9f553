"""What one run remembers for the next, in one SQLite file. Losing it costs a refetch."""

import json
import os
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from feedtrim.errors import ConfigError
from feedtrim.job.records import FeedState, Pause, feed_state

FORMAT_VERSION = 2
# Also the migration from format 1, which lacks the last two tables and some fields of a record.
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS feeds (name TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bodies (
    feed TEXT, source TEXT, body BLOB NOT NULL, content_type TEXT, url TEXT,
    PRIMARY KEY (feed, source)
);
CREATE TABLE IF NOT EXISTS memories (feed TEXT PRIMARY KEY, memory BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS job (name TEXT PRIMARY KEY, value TEXT NOT NULL);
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
_RUNS_KEPT = 12


class StoredBody(NamedTuple):
    packed: bytes  # by zlib
    content_type: str | None
    url: str | None


class State:
    """Changes wait in memory until `save`."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self.path = folder / "state.sqlite3"
        self.feeds: dict[str, FeedState] = {}
        self.pauses: dict[str, Pause] = {}  # by host
        self.runs: list[float] = []  # when the latest runs of every feed ended
        self.save_error: str | None = None
        self._bodies: set[tuple[str, str]] = set()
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
        if version < FORMAT_VERSION and not self._read_only:
            connection.executescript(_SCHEMA)
        rows = connection.execute("SELECT name, record FROM feeds")
        self.feeds = {name: feed_state(json.loads(record)) for name, record in rows}
        self._bodies = set(connection.execute("SELECT feed, source FROM bodies"))
        if runs := self._row("SELECT value FROM job WHERE name = 'runs'"):
            self.runs = json.loads(runs[0])
        elif self.feeds and version == 1:  # it did not record runs
            self.runs = [max(feed.last_run for feed in self.feeds.values())]
        if pauses := self._row("SELECT value FROM job WHERE name = 'pauses'"):
            self.pauses = {host: Pause(*pause) for host, pause in json.loads(pauses[0]).items()}

    def _row(self, query: str, *values: str) -> Any:
        with suppress(sqlite3.DatabaseError):  # also a table that format 1 lacks
            return self._connection and self._connection.execute(query, values).fetchone()
        return None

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

    def put_pause(self, host: str, pause: Pause | None) -> None:
        if self.pauses.pop(host, None) or pause:
            self.pauses |= {host: pause} if pause else {}
            self._pending.append(
                ("REPLACE INTO job VALUES ('pauses', ?)", (json.dumps(self.pauses),))
            )

    def put_run(self, now: float) -> None:
        self.runs = [*(run for run in self.runs if run < now), now][-_RUNS_KEPT:]
        self._pending.append(("REPLACE INTO job VALUES ('runs', ?)", (json.dumps(self.runs),)))

    def memory(self, name: str) -> bytes:
        row = self._row("SELECT memory FROM memories WHERE feed = ?", name)
        return row[0] if row and isinstance(row[0], bytes) else b""

    def put_memory(self, name: str, memory: bytes) -> None:
        self._pending.append(("REPLACE INTO memories VALUES (?, ?)", (name, memory)))

    def has_body(self, name: str, source: str) -> bool:
        return (name, source) in self._bodies

    def body(self, name: str, source: str) -> StoredBody | None:
        query = "SELECT body, content_type, url FROM bodies WHERE feed = ? AND source = ?"
        row = self.has_body(name, source) and self._row(query, name, source)
        return StoredBody(*row) if row else None

    def put_body(self, name: str, source: str, body: StoredBody) -> None:
        self._bodies.add((name, source))
        self._pending.append(("REPLACE INTO bodies VALUES (?, ?, ?, ?, ?)", (name, source, *body)))

    def drop_body(self, name: str, source: str) -> None:
        if self.has_body(name, source):
            self._bodies.remove((name, source))
            self._pending.append(
                ("DELETE FROM bodies WHERE feed = ? AND source = ?", (name, source))
            )

    def keep_only(self, names: Collection[str]) -> None:
        for name in self.feeds.keys() - names:
            del self.feeds[name]
            self._pending.append(("DELETE FROM feeds WHERE name = ?", (name,)))
            self._pending.append(("DELETE FROM bodies WHERE feed = ?", (name,)))
            self._pending.append(("DELETE FROM memories WHERE feed = ?", (name,)))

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
