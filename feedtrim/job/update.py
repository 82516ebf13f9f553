"""One feed's way through one run: check its files, publish new ones, and record the result."""

import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from feedtrim import __version__
from feedtrim.config.load import Config, FeedConfig
from feedtrim.errors import FeedError
from feedtrim.feeds.ledger import Ledger
from feedtrim.fetch.source import describe_source, is_local
from feedtrim.job import clock, decide
from feedtrim.job.outcome import Outcome
from feedtrim.job.outputs import Outputs, page_path, read
from feedtrim.job.records import FeedState, SourceState
from feedtrim.job.sources import Sources
from feedtrim.job.state import State
from feedtrim.job.task import Made, Product, Task


class Run(NamedTuple):
    """What all of a run's feeds share."""

    config: Config
    state: State
    outputs: Outputs
    now: float
    force: bool


class Update:
    def __init__(self, run: Run, feed: FeedConfig) -> None:
        self.feed = feed
        self._run = run
        self._keys = [_digest(os.fsencode(source)) for source in feed.sources]
        self._error: str | None = None  # with this machine's files
        self._page_error: str | None = None
        self._last_output: Path | None = None
        self._output_size = 0

        old = run.state.feeds.get(feed.name, FeedState())
        old = clock.mended(old, feed.options.max_age is not None, run.now)
        for key in old.sources.keys() - self._keys:
            run.state.drop_body(feed.name, key)
        sources = {key: old.sources.get(key) or SourceState() for key in self._keys}
        self._record = record = replace(old, sources=sources, reported_left_over=False)
        if feed.options.private:
            record.token = run.outputs.token(feed.name, record.token) or os.urandom(16).hex()
        self._path = run.outputs.feed_path(feed.name, record.token if feed.options.private else "")
        self._page = page_path(run.config, feed.name) if run.outputs.has_page(feed) else None
        self._address = run.outputs.address(self._path)

        fingerprint = _fingerprint(feed, self._address)
        for source in sources.values():
            if source.refusal and decide.hold_is_over(source.refusal, fingerprint, run.now):
                source.refusal = None
        intact = self._files_are_intact() and record.fingerprint == fingerprint
        stored = {n for n, key in enumerate(self._keys) if run.state.has_body(feed.name, key)}
        can_remake = feed.merged and self._last_output is not None
        self._facts = decide.Facts(run.now, fingerprint, intact, stored, run.force, can_remake)
        requests = {} if self._error else decide.requests(feed, record, self._facts)
        self.sources = Sources(feed, list(sources.values()), requests, self._facts)

    @property
    def expects_work(self) -> bool:
        return (
            bool(self.sources.requests)
            and not self._record.error
            and (self._run.force or not self._facts.intact)
        )

    def size_of_task(self) -> int | None:
        """The bytes that there are to trim, or None if the feed needs no trimming."""
        new, error = self.sources.new, self._error or self.sources.spool_error
        if error or not decide.should_trim(self._record, self._facts, bool(new)):
            return None
        stored = (self.sources.states[n].size for n in self._facts.stored if n not in new)
        return sum(stored) + sum(spool.size for _, spool in new.values())

    def task(self) -> Task:
        """This loads the bodies, so it is called only when there is room for them."""
        feed, state, new = self.feed, self._run.state, self.sources.new
        last_output = b""
        if self._last_output:
            with suppress(FeedError):  # publishing will meet it too, and report it
                last_output = read(self._last_output)
        if self._last_output != self._path and not feed.options.private:
            # That file was private, so a merge must take no entry from it.
            last_output = Ledger.of(last_output)._replace(sources=()).comment()
        stored = ((n, state.body(feed.name, self._keys[n])) for n in self._facts.stored)
        return Task(
            feed,
            self._run.now,
            new={n: download._replace(body=spool.take()) for n, (download, spool) in new.items()},
            stored={position: body for position, body in stored if body},
            self_url=self._address if self._run.config.options.base_url else None,
            page_address=self._address if self._page else None,
            first_seen=self._record.first_seen,
            memory=state.memory(feed.name),
            last_output=last_output,
        )

    def finish(self, product: Product | None) -> Outcome:
        record, now = self._record, self._run.now
        self._error = self._error or self.sources.spool_error
        changed = False
        if product:
            changed = self._accept(product)
        elif self.sources.are_as_last_trimmed:
            record.trim_error = None
        self.sources.close()
        record.last_run, record.write_failed = now, bool(self._error)
        if changed:
            record.last_change = now
        elif self._last_output and not record.last_change:
            with suppress(OSError):
                record.last_change = min(now, self._last_output.stat().st_mtime)
        own_error = self._error or record.trim_error
        record.error = own_error or self.sources.errors() or self._page_error
        if record.error:
            record.failing_since = record.failing_since or now
        else:
            record.failing_since = None
            record.last_success = min(now, max(source.checked for source in self.sources.states))
        self._run.state.put(self.feed.name, record)
        outcome = Outcome(
            self.feed.name,
            "updated" if changed else "unchanged",
            entries=record.entries,
            words_before=record.words_before,
            words_after=record.words_after,
        )
        if record.error:
            return self._failed(outcome, record.error, own_error)
        before = sum(source.size for source in self.sources.states)
        return outcome._replace(bytes_before=before, bytes_after=self._output_size)

    def _failed(self, outcome: Outcome, error: str, own_error: str | None) -> Outcome:
        now, record = self._run.now, self._record
        causes = {source.error for source in self.sources.states if source.error}
        cause = causes.pop() if len(causes) == 1 and not own_error else error
        waiting = (
            s for s in self.sources.states if s.checked != now and (s.error or record.trim_error)
        )
        if not self._error and any(waiting):
            error += " (not asked again yet; --force overrides)"
        own_fault = bool(own_error or self._page_error or not self._last_output)
        quiet_for = self._run.config.options.alert_after
        alarm = decide.is_alarming(self.feed, record, own_fault, quiet_for, now)
        return outcome._replace(status="failed", error=error, cause=cause, alarm=alarm)

    def _accept(self, product: Product) -> bool:
        """Whether the output changed."""
        for position, error in product.unreadable.items():
            self.sources.refuse_new(position, error)
        for position in product.damaged:
            self._run.state.drop_body(self.feed.name, self._keys[position])
        self._record.trim_error = product.error
        # A feed that keeps its bodies may do better later, or when another source changes.
        if (
            product.error
            and not product.may_pass
            and not self._facts.stored
            and not decide.keeps_bodies(self.feed)
        ):
            self.sources.hold_new(product.error)
        if not product.made:
            return False
        outputs, data = self._run.outputs, self._run.outputs.marked(product.made.data)
        try:
            changed = outputs.publish(self._path, data)
            outputs.remove_other_copies(self.feed.name, self._path)
            if self._page and product.made.page:
                outputs.publish(self._page, product.made.page)
        except FeedError as error:
            self._error = str(error)
            return False
        self._output_size, self._record.output_digest = len(data), _digest(data)
        self._remember(product.made)
        return changed

    def _remember(self, made: Made) -> None:
        """Only after the write, or a 304 would hide a failed one."""
        record, state = self._record, self._run.state
        record.fingerprint, record.title = self._facts.fingerprint, made.title
        record.expires, record.first_seen = made.expires, made.first_seen
        record.entries = made.entries
        record.words_before, record.words_after = made.words_before, made.words_after
        state.put_memory(self.feed.name, made.memory)
        self.sources.remember_new(made.ttls)
        if not decide.keeps_bodies(self.feed):  # one may be left from when it did
            state.drop_body(self.feed.name, self._keys[0])
        for position, body in made.to_store.items():
            state.put_body(self.feed.name, self._keys[position], body)

    def _files_are_intact(self) -> bool:
        outputs = self._run.outputs
        try:
            self._check_local_sources()
            self._last_output = outputs.prepare(self.feed, self._path)
            output = read(self._path) if self._last_output == self._path else b""
        except FeedError as error:
            self._error = str(error)
            return False
        self._output_size = len(output)
        try:
            if self._page and not outputs.claim(self._page):
                return False
        except FeedError as error:  # the feed goes on without its page
            self._page, self._page_error = None, str(error)
        return _digest(output) == self._record.output_digest

    def _check_local_sources(self) -> None:
        for source in filter(is_local, self.feed.sources):
            ordinary = self._run.outputs.feed_path(self.feed.name)
            if os.path.realpath(source) in map(os.path.realpath, (ordinary, self._path)):
                raise FeedError(f"{ordinary} is the feed's own source; use another name")
            if os.path.exists(source) and not os.path.isfile(source):  # a pipe would hang us
                raise FeedError(f"{describe_source(source)} is not a file; check the url")


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _fingerprint(feed: FeedConfig, address: str) -> str:
    # Patterns are spelled out, as the repr of a long one is cut short.
    patterns = [pattern.pattern for pattern in feed.options.include + feed.options.exclude]
    return _digest(ascii((__version__, feed, patterns, address)).encode())
