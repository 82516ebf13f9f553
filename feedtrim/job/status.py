"""How each feed is doing."""

import re
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from feedtrim.config.load import Config, FeedConfig
from feedtrim.job.decide import has_stopped
from feedtrim.job.outputs import Outputs, page_path
from feedtrim.job.records import FeedState
from feedtrim.job.state import State


class FeedStatus(NamedTuple):
    name: str
    title: str
    health: str  # ok, failing, or pending before its first run
    address: str  # relative to the output folder if there is no base_url; empty with no `path`
    last_success: datetime | None
    last_change: datetime | None
    failing_since: datetime | None
    error: str | None
    moved_to: list[str]
    path: Path | None  # a private feed has none before its first run
    page: str | None  # its page's file name, if it has one
    private: bool
    written: bool
    sources: int
    sources_failing: int
    partial: bool  # only some sources of a merge fail
    public_error: str | None  # names no path, host or text of the feed's
    entries: int | None
    words_before: int | None  # of the typical entry
    words_after: int | None
    last_run: datetime | None  # of the job
    stopped: bool


def statuses(config: Config, state: State, now: float | None = None) -> list[FeedStatus]:
    outputs, runs = Outputs(config), whole_runs(config, state)
    stopped = has_stopped(runs, time.time() if now is None else now)
    ran = _moment(runs[-1]) if runs else None
    return [_status(config, feed, state, outputs, ran, stopped) for feed in config.feeds]


def whole_runs(config: Config, state: State) -> list[float]:
    """When the job last went through every feed. Runs of a few count once they cover them all."""
    records = (state.feeds.get(feed.name) for feed in config.feeds)
    covered = min((each.last_run for each in records if each and each.last_run), default=0)
    return [*state.runs, covered] if covered > max(state.runs, default=0) else state.runs


def _status(
    config: Config,
    feed: FeedConfig,
    state: State,
    outputs: Outputs,
    ran: datetime | None,
    stopped: bool,
) -> FeedStatus:
    record, private = state.feeds.get(feed.name, FeedState()), bool(feed.options.private)
    token = outputs.token(feed.name, record.token) if private else ""
    path = outputs.feed_path(feed.name, token) if token or not private else None
    written = path is not None and outputs.owns(path)
    page = page_path(config, feed.name)
    failing = sum(source.error is not None for source in record.sources.values())
    error, public_error = record.error, _public_error(record)
    if stopped and ran:
        public_error = "the job has stopped running"
        error = (
            f"the job has not run since {ran.astimezone():%Y-%m-%d %H:%M}; check cron or its timer"
        )
    elif not error and record.last_success and not written:
        public_error = "its file is missing"
        error = "its file is missing from output_dir, or another config's; see what a run says"
    own_fault = record.trim_error or record.write_failed or stopped
    return FeedStatus(
        name=feed.name,
        # With no public file, the title may be from when the feed was private.
        title=(record.title if written or private else "") or feed.options.title or feed.name,
        health="failing" if error else "ok" if record.last_success else "pending",
        address=outputs.address(path) if path else "",
        last_success=_moment(record.last_success),
        last_change=_moment(record.last_change),
        failing_since=_moment(record.failing_since),
        error=error,
        moved_to=[source.moved_to for source in record.sources.values() if source.moved_to],
        path=path,
        page=page.name if outputs.has_page(feed) and outputs.owns(page) else None,
        private=private,
        written=written,
        sources=len(feed.sources),
        sources_failing=failing,
        partial=written and not own_fault and 0 < failing < len(record.sources),
        public_error=public_error,
        entries=record.entries,
        words_before=record.words_before,
        words_after=record.words_after,
        last_run=ran,
        stopped=stopped,
    )


def _public_error(record: FeedState) -> str | None:
    """Fixed phrases, as a message may name a path or quote the source."""
    source = next((source for source in record.sources.values() if source.error), None)
    if not record.error:
        return None
    if record.trim_error or record.write_failed or not source:
        return "it could not be trimmed" if record.trim_error else "it could not be written"
    if status := re.match(r"HTTP \d+[\w -]*", source.error or ""):
        return f"the source answered {status[0]}"
    if source.refusal and source.refusal.error == source.error:
        return "the source is not a readable feed"
    return "the source could not be fetched"


def _moment(seconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None
