"""The CPU work for one feed, in a form that can be sent to another process."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from feedtrim.config import FeedConfig
from feedtrim.errors import FeedError, describe
from feedtrim.job.source import Download, is_local
from feedtrim.secrets import secrets_of

if TYPE_CHECKING:
    from feedtrim.feeds.model import Feed
    from feedtrim.feeds.trim import Setting


class Task(NamedTuple):
    feed: FeedConfig
    # For each source, the downloads to try in turn: the new one, then the last good one.
    candidates: list[list[Download]]
    now: float
    self_url: str | None = None
    first_seen: Mapping[str, float] | None = None
    previous: bytes | None = None  # a merged feed's last output

    @property
    def size(self) -> int:
        return sum(len(download.body or b"") for each in self.candidates for download in each)


class Product(NamedTuple):
    data: bytes | None = None
    title: str = ""
    first_seen: Mapping[str, float] = {}
    expires: float | None = None
    unreadable: Mapping[int, str] = {}  # why a source's first candidate was refused, by position
    error: str | None = None


def perform(task: Task) -> Product:
    # Imported here, so that a run in which nothing changed loads no parser or writer.
    from feedtrim.feeds.merge import left_by_missing_sources
    from feedtrim.feeds.trim import trim

    feeds, unreadable = read_sources(task)
    if not feeds:
        return Product(unreadable=unreadable)
    try:
        previous = _previous(task)
        if previous and len(feeds) < len(task.candidates):
            feeds.append(left_by_missing_sources(previous, feeds))
        setting = replace(setting_of(task), previous=previous)
        return Product(*trim(feeds, task.feed.options, setting), unreadable)
    except Exception as error:
        return Product(error=describe(error))


def _previous(task: Task) -> "Feed | None":
    from feedtrim.feeds.read import read

    try:
        return read(task.previous) if task.previous else None
    except FeedError:  # damaged since we wrote it
        return None


def read_sources(task: Task) -> tuple["list[Feed]", dict[int, str]]:
    from feedtrim.feeds.read import read

    feeds = []
    unreadable: dict[int, str] = {}
    for position, candidates in enumerate(task.candidates):
        for download in candidates:
            try:
                feeds.append(read(download.body or b"", download.content_type, download.url))
                break
            except Exception as error:
                unreadable.setdefault(position, describe(error))
    return feeds, unreadable


def setting_of(task: Task) -> "Setting":
    from feedtrim.feeds.trim import Setting

    feed = task.feed
    urls = [source for source in feed.sources if not is_local(source)]
    urls += [download.url for each in task.candidates for download in each if download.url]
    secrets = secrets_of(urls, feed.fetch, feed.variables if urls else ())
    merged_as = feed.name if feed.merged else None
    return Setting(task.now, secrets, task.self_url, task.first_seen, merged_as)
