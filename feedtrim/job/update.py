"""One feed's way through one run: what to ask for, whether to trim, and what to remember."""

import os
import time
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Literal, NamedTuple

from feedtrim import __version__
from feedtrim.config.load import Config, FeedConfig
from feedtrim.errors import FeedError, describe
from feedtrim.feeds.privacy import secrets_of
from feedtrim.fetch.source import Download, StatusError, describe_source, is_local
from feedtrim.job.publish import publish, read_own
from feedtrim.job.state import FeedState, SourceState, State
from feedtrim.job.task import Product, Task


class Outcome(NamedTuple):
    name: str
    status: Literal["updated", "unchanged", "failed"]
    error: str | None = None
    alarm: bool = False  # false while `alert_after` keeps a failure quiet
    bytes_before: int = 0
    bytes_after: int = 0


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class Update:
    def __init__(
        self, config: Config, feed: FeedConfig, state: State, now: float, force: bool, dry_run: bool
    ) -> None:
        self.feed = feed
        self._config = config
        self._state = state
        self._now = now
        self._force = force
        self._dry_run = dry_run
        self._path = config.output(feed.name)
        self._keys = [digest(os.fsencode(source)) for source in feed.sources]
        self._new: dict[int, Download] = {}
        self._error: str | None = None

        old = state.feeds.get(feed.name, FeedState())
        for key in old.sources.keys() - self._keys:
            state.drop_body(feed.name, key)
        self._sources = [old.sources.get(key) or SourceState() for key in self._keys]
        self._record = replace(old, sources=dict(zip(self._keys, self._sources, strict=True)))
        settings = (__version__, _settings(feed), config.address(feed.name))
        self._fingerprint = digest(ascii(settings).encode())
        self._write_failed = bool(old.error) and not any(s.error for s in self._sources)
        output = self._read_output()
        self._had_output = output is not None
        self._output_size = len(output or b"")
        self._previous = output if feed.merged else None
        # Whether the output would stand if the sources sent what they sent last time.
        self._is_current = (
            not force
            and output is not None
            and (old.fingerprint, old.output_digest) == (self._fingerprint, digest(output))
            and (old.expires is None or now <= old.expires)
            and not (feed.merged and self._lacks_a_stored_body())
        )

    @property
    def expects_work(self) -> bool:
        return not (self._is_current or self._record.error)

    def requests(self) -> dict[int, Mapping[str, str]]:
        """The validators to send, for the position of each source that may be asked now."""
        return {
            position: source.validators if self._is_current else {}
            for position, source in enumerate(self._sources)
            if not self._error and (self._force or self._is_due(source))
        }

    def receive(self, position: int, result: Download | Exception) -> None:
        source = self._sources[position]
        source.asked_with = self._fingerprint
        source.checked, source.not_before, source.gone = self._now, 0, False
        if isinstance(result, Exception):
            source.error = describe(result)
            if isinstance(result, StatusError):
                source.gone = result.gone
                source.not_before = time.time() + result.retry_after if result.retry_after else 0
            return
        source.error = source.moved_to = None
        if result.moved_to:
            urls = [self.feed.sources[position], result.moved_to]
            secrets = secrets_of(urls, self.feed.fetch, self.feed.variables)
            source.moved_to = secrets.scrub(result.moved_to)
        if result.body is None or (self._is_current and _body_digest(result) == source.digest):
            source.validators = result.validators
        else:
            self._new[position] = result

    def task(self) -> Task | None:
        if self._error or not (self._new or (self.feed.merged and not self._is_current)):
            return None
        candidates = [
            [download for download in (self._new.get(position), self._stored(key)) if download]
            for position, key in enumerate(self._keys)
        ]
        address = self._config.address(self.feed.name)
        return Task(
            self.feed, candidates, self._now, address, self._record.first_seen, self._previous
        )

    def finish(self, product: Product | None) -> Outcome:
        changed = False
        if product:
            for position, problem in product.unreadable.items():
                self._sources[position].error = problem
            try:
                changed = self._publish(product)
            except FeedError as error:
                self._error = str(error)
        self._new.clear()
        record = self._record
        record.error = self._error or self._source_errors()
        if record.error:
            record.failing_since = record.failing_since or self._now
        else:
            record.failing_since = None
            record.last_success = max(source.checked for source in self._sources)
        self._state.put(self.feed.name, record)
        if record.error:
            replayed = any(s.error and s.checked != self._now for s in self._sources)
            note = " (not asked again yet; --force overrides)" if replayed else ""
            return Outcome(self.feed.name, "failed", record.error + note, self._is_alarming())
        before = sum(source.size for source in self._sources)
        status: Literal["updated", "unchanged"] = "updated" if changed else "unchanged"
        return Outcome(self.feed.name, status, None, False, before, self._output_size)

    def _publish(self, product: Product) -> bool:
        if product.error:
            raise FeedError(product.error)
        if product.data is None:
            return False
        changed = publish(self._path, product.data, self._dry_run)
        self._output_size = len(product.data)
        record = self._record
        record.fingerprint, record.output_digest = self._fingerprint, digest(product.data)
        record.title, record.expires = product.title, product.expires
        record.first_seen = dict(product.first_seen)
        record.last_change = (
            self._now if changed else record.last_change or self._path.stat().st_mtime
        )
        # Only now, or a 304 could preserve an output that was never written.
        for position, download in self._new.items():
            if position not in product.unreadable:
                source = self._sources[position]
                source.validators, source.digest = download.validators, _body_digest(download)
                source.size = len(download.body or b"")
                if self.feed.merged:
                    self._state.put_body(self.feed.name, self._keys[position], download)
        return changed

    def _read_output(self) -> bytes | None:
        try:
            for source in filter(is_local, self.feed.sources):
                if os.path.realpath(source) == os.path.realpath(self._path):
                    raise FeedError(f"{self._path} is the feed's own source; use another name")
                if os.path.exists(source) and not os.path.isfile(source):  # a pipe would hang us
                    raise FeedError(f"{describe_source(source)} is not a file; check the url")
            return read_own(self._path)
        except FeedError as error:
            self._error = str(error)
            return None

    def _stored(self, key: str) -> Download | None:
        return self._state.body(self.feed.name, key) if self.feed.merged else None

    def _lacks_a_stored_body(self) -> bool:
        sources = self._record.sources.items()
        return any(source.digest and not self._stored(key) for key, source in sources)

    def _is_due(self, source: SourceState) -> bool:
        if source.gone or source.checked <= self._now < source.not_before:
            return False
        # Cron starts a little early or late; an hourly interval must not miss an hourly run.
        interval = self.feed.fetch.min_interval
        too_soon = 0 <= self._now - source.checked < interval - min(60, interval / 50)
        # An output that was not written last time is still owed.
        owed = not source.error and (not self._is_current or self._write_failed)
        return not too_soon or owed or source.asked_with != self._fingerprint

    def _source_errors(self) -> str | None:
        if not self.feed.merged:
            return self._sources[0].error
        problems = [
            f"source {number} ({describe_source(url)}): {s.error}"
            for number, (url, s) in enumerate(zip(self.feed.sources, self._sources, strict=True), 1)
            if s.error
        ]
        return " | ".join(problems) or None

    def _is_alarming(self) -> bool:
        """A local file does not mend itself, and its failure should fail the site's build."""
        pairs = zip(self.feed.sources, self._sources, strict=True)
        local = all(map(is_local, self.feed.sources)) or any(
            s.error and is_local(u) for u, s in pairs
        )
        failing_for = self._now - (self._record.failing_since or self._now)
        return (
            local or not self._had_output or not 0 <= failing_for < self._config.options.alert_after
        )


def _settings(feed: FeedConfig) -> object:
    """Spelled out, as the repr of a long regular expression is cut short."""
    patterns = [pattern.pattern for pattern in feed.options.include + feed.options.exclude]
    return feed, patterns


def _body_digest(download: Download) -> str:
    # The charset and the final address shape the output too. A signed query does not.
    context = f"{download.content_type} {(download.url or '').partition('?')[0]}"
    return digest(download.body or b"") + digest(context.encode())[:8]
