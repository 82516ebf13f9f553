"""The CPU work for one feed. A run in which nothing changed never loads this, or the parsers."""

import zlib
from dataclasses import replace

from feedtrim.errors import FeedError, describe
from feedtrim.feeds.read import Opened, open_feed
from feedtrim.feeds.trim import Setting, trim
from feedtrim.job.decide import keeps_bodies
from feedtrim.job.state import StoredBody
from feedtrim.job.task import Made, Product, Task


def perform(task: Task) -> Product:
    try:
        return _perform(task)
    except MemoryError:
        message = "there was not enough memory to trim it; free some, or lower max_size"
        return Product(error=message, may_pass=True)
    except Exception as error:
        return Product(error=describe(error))


def _perform(task: Task) -> Product:
    feeds: dict[int, Opened] = {}
    urls: dict[int, str | None] = {}
    unreadable, damaged = {}, []
    for position in range(len(task.feed.sources)):
        if new := task.new.get(position):
            try:
                feeds[position] = open_feed(new.body or b"", new.content_type, new.url)
                urls[position] = new.url
            except MemoryError:  # no fault of the body's, so it must not be remembered as one
                raise
            except Exception as error:
                unreadable[position] = describe(error)
        if position not in feeds and (old := task.stored.get(position)):
            try:
                feeds[position] = open_feed(zlib.decompress(old.packed), old.content_type, old.url)
                urls[position] = old.url
            except (zlib.error, TypeError, FeedError):
                damaged.append(position)
    product = Product(unreadable=unreadable, damaged=tuple(damaged))
    via = [url for new in task.new.values() for url in new.via]
    setting = replace(
        Setting.of(task.feed, urls, task.now, via),
        self_url=task.self_url,
        first_seen=task.first_seen,
        memory=task.memory,
        last_output=task.last_output,
    )
    if not feeds and not setting.has_lost_a_source:
        return product
    try:
        fresh = [position for position in task.new if position not in unreadable]
        return product._replace(made=_make(task, feeds, setting, fresh))
    except FeedError as error:
        return product._replace(error=str(error))


def _make(task: Task, feeds: dict[int, Opened], setting: Setting, fresh: list[int]) -> Made:
    trimmed = trim(list(feeds.values()), task.feed.options, setting)
    page = None
    if task.page_address is not None:
        from feedtrim.pages.feed import feed_page  # jinja is slow to load

        page = feed_page(trimmed.feed, task.page_address)
    to_store = {
        position: StoredBody(zlib.compress(new.body or b"", 1), new.content_type, new.url)
        for position, new in task.new.items()
        if position in fresh and keeps_bodies(task.feed)
    }
    return Made(
        data=trimmed.data,
        page=page,
        title=trimmed.title,
        first_seen=trimmed.first_seen,
        expires=trimmed.expires,
        memory=trimmed.memory,
        entries=trimmed.entries,
        words_before=trimmed.words_before,
        words_after=trimmed.words_after,
        ttls={position: feed.ttl or 0 for position, feed in feeds.items()},
        to_store=to_store,
    )
