"""One feed's way through one run: act on the decisions, and remember what happened."""

import os
import time
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Literal, NamedTuple

from feedtrim import __version__
from feedtrim.config.load import Config, FeedConfig
from feedtrim.errors import FeedError, describe
from feedtrim.fetch.download import Download, StatusError
from feedtrim.fetch.source import describe_source, is_local
from feedtrim.job import decide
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
        # Patterns are spelled out, as the repr of a long one is cut short.
        patterns = [pattern.pattern for pattern in feed.options.include + feed.options.exclude]
        settings = (__version__, (feed, patterns), config.address(feed.name))
        self._fingerprint = digest(ascii(settings).encode())
        output = self._read_output()
        self._had_output = output is not None
        self._output_size = len(output or b"")
        self._previous = output if feed.merged else None
        once_read = (key for key, source in self._record.sources.items() if source.digest)
        self._is_current = (
            not force
            and decide.is_current(old, self._fingerprint, digest(output or b""), now)
            and not (feed.merged and any(not self._stored(key) for key in once_read))
        )

    @property
    def expects_work(self) -> bool:
        return not (self._is_current or self._record.error)

    def requests(self) -> dict[int, Mapping[str, str]]:
        facts = (self._fingerprint, self._is_current, self._now, self._force)
        return {} if self._error else decide.requests(self.feed, self._record, *facts)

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
        source.error = None
        source.moved_to = result.moved_to and "/".join(result.moved_to.split("/")[:3])  # its site
        if result.body is None or (self._is_current and _body_digest(result) == source.digest):
            source.validators = result.validators
        else:
            self._new[position] = result

    def task(self) -> Task | None:
        if self._error or not decide.should_trim(self.feed, self._is_current, bool(self._new)):
            return None
        candidates = [
            [download for download in (self._new.get(position), self._stored(key)) if download]
            for position, key in enumerate(self._keys)
        ]
        address, seen = self._config.address(self.feed.name), self._record.first_seen
        return Task(self.feed, candidates, self._now, address, seen, self._previous)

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
            quiet_for = self._config.options.alert_after
            alarm = decide.is_alarming(self.feed, record, self._had_output, quiet_for, self._now)
            return Outcome(self.feed.name, "failed", record.error + note, alarm)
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
        if changed or not record.last_change:
            record.last_change = self._now if changed else self._path.stat().st_mtime
        # Validators are kept only after the write, or a 304 would hide a failed one.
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

    def _source_errors(self) -> str | None:
        if not self.feed.merged:
            return self._sources[0].error
        problems = [
            f"source {number} ({describe_source(url)}): {s.error}"
            for number, (url, s) in enumerate(zip(self.feed.sources, self._sources, strict=True), 1)
            if s.error
        ]
        return " | ".join(problems) or None


def _body_digest(download: Download) -> str:
    # The charset and the base of relative links shape the output too.
    context = f"{download.content_type} {(download.url or '').partition('?')[0]}"
    return digest(download.body or b"") + digest(context.encode())[:8]
