"""The commands that turn one input into one output, and need no config."""

from dataclasses import replace
from pathlib import Path

import click

from feedtrim.cli.flags import flags_for, given, output_flag
from feedtrim.cli.output import deliver
from feedtrim.cli.sources import (
    download,
    feed_at,
    read_sources,
    refuse_to_overwrite,
    time_limit,
    with_flags,
)
from feedtrim.config import values
from feedtrim.config.options import ExcerptOptions, FeedOptions, FetchOptions
from feedtrim.errors import OptionError
from feedtrim.text import decode


@click.command()
@click.argument("source", default="-")
@output_flag
@click.option("--self-url", metavar="URL", help="Where the result will be served.")
@flags_for(FeedOptions, FetchOptions)
def trim(source: str, output: Path | None, self_url: str | None, **flags: object) -> None:
    """Trim one feed from a URL, a file or stdin.

    \b
    Example:
      feedtrim trim --words 80 https://example.org/feed.xml -o short.xml
    """
    from feedtrim.feeds.trim import trim

    feed = with_flags(feed_at(source), flags)
    if self_url is not None and not values.can_be_requested(self_url):
        raise OptionError("--self-url must be a whole http:// or https:// address")
    refuse_to_overwrite(feed, output)
    feeds, options, setting = read_sources(feed)
    with time_limit():
        trimmed = trim(feeds, options, replace(setting, self_url=self_url))
    deliver(trimmed.data, output)


@click.command()
@click.argument("file", default="-")
@click.option("--base-url", metavar="URL", help="What relative addresses start from.")
@flags_for(ExcerptOptions)
def excerpt(file: str, base_url: str | None, **flags: object) -> None:
    """Cut one HTML fragment from a file or stdin.

    \b
    Example:
      echo '<p>Low tide at <b>six</b></p>' | feedtrim excerpt --words 3
    """
    from feedtrim.markup.excerpt import excerpt

    ExcerptOptions.parse(given(flags))  # before waiting for input
    html = decode(download(file, FetchOptions()).body or b"")
    deliver(excerpt(html, base_url=base_url, **given(flags)).html.encode() + b"\n", None)
