"""How each feed is doing."""

from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from feedtrim.config.load import Config
from feedtrim.job.state import FeedState, State


class FeedStatus(NamedTuple):
    name: str
    title: str
    health: str  # ok, failing, or pending before its first run
    address: str  # relative to the output folder if there is no base_url
    last_success: datetime | None
    last_change: datetime | None
    failing_since: datetime | None
    error: str | None
    moved_to: list[str]


def statuses(config: Config, state: State) -> list[FeedStatus]:
    found = []
    for feed in config.feeds:
        record = state.feeds.get(feed.name, FeedState())
        error = record.error
        if not error and record.last_success and not config.output(feed.name).exists():
            error = "its file is missing from output_dir; the next run will write it again"
        found.append(
            FeedStatus(
                name=feed.name,
                title=record.title or feed.options.title or feed.name,
                health="failing" if error else "ok" if record.last_success else "pending",
                address=config.address(feed.name) or f"{quote(feed.name)}.xml",
                last_success=_moment(record.last_success),
                last_change=_moment(record.last_change),
                failing_since=_moment(record.failing_since),
                error=error,
                moved_to=[s.moved_to for s in record.sources.values() if s.moved_to],
            )
        )
    return found


def _moment(seconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None
