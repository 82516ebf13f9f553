"""A feed that is named on the command line, fetched and read there and then."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from feedtrim.cli.flags import given
from feedtrim.cli.output import complain
from feedtrim.config.load import FeedConfig, source_location
from feedtrim.config.options import UNITS, FeedOptions, FetchOptions
from feedtrim.errors import FeedError, OptionError
from feedtrim.fetch.source import Download, about, fetch, read_stream

if TYPE_CHECKING:
    from feedtrim.feeds.model import Feed
    from feedtrim.feeds.trim import Setting


def feed_at(source: str) -> FeedConfig:
    location = source if source == "-" else source_location(source, Path())
    return FeedConfig("", (location,), False, FeedOptions(), FetchOptions())


def with_flags(feed: FeedConfig, flags: dict[str, object]) -> FeedConfig:
    chosen = given(flags)
    names = {*chosen, *(() if chosen.keys().isdisjoint(UNITS) else UNITS)}
    options, fetch = (
        {name: value for name, value in vars(group.pick(chosen)).items() if name in names}
        for group in (FeedOptions, FetchOptions)
    )
    return feed._replace(
        options=replace(feed.options, **options), fetch=replace(feed.fetch, **fetch)
    )


def read_sources(feed: FeedConfig) -> tuple["list[Feed]", FeedOptions, "Setting"]:
    """The pipeline's arguments. A source that fails is reported, unless it is the last hope."""
    from feedtrim.feeds.read import read
    from feedtrim.feeds.trim import setting_for

    feeds, urls = [], []
    for source in feed.sources:
        try:
            found = download(source, feed.fetch)
            feeds.append(read(found.body or b"", found.content_type, found.url))
            urls.append(found.url)
        except FeedError as error:
            if not feeds and source == feed.sources[-1]:
                raise FeedError(about(source, str(error))) from None
            complain(about(source, str(error)))
    return feeds, feed.options, setting_for(feed, urls, time.time())


def download(source: str, options: FetchOptions) -> Download:
    if source != "-":
        return fetch(source, options)
    if sys.stdin is None or sys.stdin.isatty():
        raise OptionError("no input; name a source, or pipe one in")
    return read_stream(sys.stdin.buffer, options)
