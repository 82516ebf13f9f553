"""A feed that is named on the command line, fetched and read there and then."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feedtrim.cli.flags import given
from feedtrim.cli.output import complain
from feedtrim.config.load import FeedConfig
from feedtrim.config.locations import source_location
from feedtrim.config.options import UNITS, FeedOptions, FetchOptions
from feedtrim.errors import FeedError, OptionError
from feedtrim.fetch.download import Download
from feedtrim.fetch.source import about, fetch, read_stream
from feedtrim.job import alarm

if TYPE_CHECKING:
    from feedtrim.feeds.read import Opened
    from feedtrim.feeds.trim import Setting


def feed_at(source: str) -> FeedConfig:
    location = source if source == "-" else source_location(source, Path())
    return FeedConfig("", (location,), False, FeedOptions(), FetchOptions())


def with_flags(feed: FeedConfig, flags: dict[str, Any]) -> FeedConfig:
    chosen = given(flags)
    for name in ("include", "exclude"):
        for text in flags.get(name) or ():
            FeedOptions.parse({name: text})  # alone, where a comma is ambiguous
    names = {*chosen, *(() if chosen.keys().isdisjoint(UNITS) else UNITS)}
    options, fetch = (
        {name: value for name, value in vars(group.pick(chosen)).items() if name in names}
        for group in (FeedOptions, FetchOptions)
    )
    return feed._replace(
        options=replace(feed.options, **options), fetch=replace(feed.fetch, **fetch)
    )


def read_sources(feed: FeedConfig) -> tuple["list[Opened]", FeedOptions, "Setting"]:
    """The pipeline's arguments. A source that fails is reported, unless it is the last hope."""
    from feedtrim.feeds.read import open_feed
    from feedtrim.feeds.trim import Setting

    feeds, read_from = [], {}
    via: list[str] = []
    for position, source in enumerate(feed.sources):
        try:
            found = download(source, feed.fetch)
            with time_limit():
                feeds.append(open_feed(found.body or b"", found.content_type, found.url))
            read_from[position] = found.url
            via += found.via
        except FeedError as error:
            if not feeds and source == feed.sources[-1]:
                raise FeedError(about(source, str(error))) from None
            complain(about(source, str(error)))
    return feeds, feed.options, Setting.of(feed, read_from, time.time(), via)


def download(source: str, options: FetchOptions) -> Download:
    if source != "-":
        return fetch(source, options)
    if sys.stdin is None or sys.stdin.isatty():
        raise OptionError("no input; name a source, or pipe one in")
    return read_stream(sys.stdin.buffer, options)


def refuse_to_overwrite(feed: FeedConfig, output: Path | None, config: Path | None = None) -> None:
    """`output` is None for stdout. Files are compared, not names, so links cannot hide one."""
    target = _regular_file(1 if output is None or str(output) == "-" else output)
    if target and config and target == _regular_file(config):
        raise OptionError(f"{output or 'stdout'} is the config; write to another file")
    for source in feed.sources:
        if target and target == _regular_file(0 if source == "-" else source):
            raise OptionError(
                f"{output or 'stdout'} is the feed's own source, whose full text would be lost; "
                "write to another file"
            )


def _regular_file(place: int | str | Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        if stat.S_ISREG((found := os.stat(place)).st_mode):
            return found.st_dev, found.st_ino
    return None


@contextmanager
def time_limit() -> Iterator[None]:
    """Ends work on one feed that would never end, where the system has alarms."""
    try:
        with alarm.time_limit(alarm.SECONDS_FOR_A_FEED):
            yield
    except alarm.TimeUp:
        raise FeedError(
            f"trimming took over {alarm.SECONDS_FOR_A_FEED} seconds; "
            "simplify any /regular expression/ in include or exclude"
        ) from None
