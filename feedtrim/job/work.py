"""The CPU work for one feed. A run in which nothing changed never loads this, or the parsers."""

from dataclasses import replace

from feedtrim.errors import FeedError, describe
from feedtrim.feeds.merge import left_by_missing_sources
from feedtrim.feeds.model import Feed
from feedtrim.feeds.read import read
from feedtrim.feeds.trim import setting_for, trim
from feedtrim.job.task import Product, Task


def perform(task: Task) -> Product:
    feeds, unreadable = _read_sources(task)
    if not feeds:
        return Product(unreadable=unreadable)
    try:
        previous = _previous(task)
        if previous and len(feeds) < len(task.candidates):
            feeds.append(left_by_missing_sources(previous, feeds))
        urls = (download.url for each in task.candidates for download in each)
        known = setting_for(task.feed, urls, task.now)
        first_seen = task.first_seen
        setting = replace(known, self_url=task.self_url, first_seen=first_seen, previous=previous)
        made = trim(feeds, task.feed.options, setting)
        return Product(made.data, made.title, made.first_seen, made.expires, unreadable)
    except Exception as error:
        return Product(error=describe(error))


def _previous(task: Task) -> Feed | None:
    try:
        return read(task.previous) if task.previous else None
    except FeedError:  # damaged since we wrote it
        return None


def _read_sources(task: Task) -> tuple[list[Feed], dict[int, str]]:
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
