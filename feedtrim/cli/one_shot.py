"""The commands that turn one input into one output, and need no config."""

from pathlib import Path

import click

from feedtrim.cli.flags import flags_for, given, output_flag
from feedtrim.cli.output import deliver
from feedtrim.cli.sources import download, feed_at, read_sources, with_flags
from feedtrim.config.options import ExcerptOptions, FeedOptions, FetchOptions
from feedtrim.text import decode


@click.command()
@click.argument("source", default="-")
@output_flag
@flags_for(FeedOptions, FetchOptions)
def trim(source: str, output: Path | None, **flags: object) -> None:
    """Trim one feed from a URL, a file or stdin.

    \b
    Example:
      feedtrim trim --words 80 https://example.org/feed.xml -o short.xml
    """
    from feedtrim.feeds.trim import trim

    feed = with_flags(feed_at(source), flags)
    deliver(trim(*read_sources(feed)).data, output)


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
