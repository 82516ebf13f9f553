"""The commands that turn one input into one output, and need no config."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedtrim.cli.flags import config_flag, flags_for, given, output_flag
from feedtrim.cli.output import complain, deliver, say
from feedtrim.errors import FeedError, OptionError
from feedtrim.job.source import Download, about, fetch, read_stream
from feedtrim.options import UNITS, ExcerptOptions, FeedOptions, FetchOptions, reject_unknown
from feedtrim.text import decode

if TYPE_CHECKING:
    from feedtrim.config import FeedConfig
    from feedtrim.job.task import Task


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
    from feedtrim.job.task import perform

    product = perform(_task(_with_flags(_feed_at(source), flags)))
    if product.data is None:
        raise FeedError(about(source, product.error or product.unreadable[0]))
    deliver(product.data, output)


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
    html = decode(_download(file, FetchOptions()).body or b"")
    deliver(excerpt(html, base_url=base_url, **given(flags)).html.encode() + b"\n", None)


@click.command()
@click.argument("source", metavar="NAME_OR_SOURCE")
@config_flag
@output_flag
@flags_for(FeedOptions, FetchOptions)
def preview(source: str, config_path: Path | None, output: Path | None, **flags: object) -> None:
    """Make a page with each entry before and after.

    Flags override a configured feed's options. Without -o, the page goes to preview.html, or to
    stdout if that is not a terminal.

    \b
    Example:
      feedtrim preview garden --sentences 2 -o garden.html
    """
    from feedtrim.job.publish import publish
    from feedtrim.job.task import read_sources, setting_of
    from feedtrim.pages.preview import preview

    task = _task(_with_flags(_configured(source, config_path) or _feed_at(source), flags))
    feeds, unreadable = read_sources(task)
    for position, problem in unreadable.items():
        complain(about(task.feed.sources[position], problem))
    if not feeds:
        sys.exit(1)
    page = preview(feeds, task.feed.options, setting_of(task)).encode()
    if output is None and sys.stdout.isatty():
        publish(Path("preview.html"), page)
        say("Wrote preview.html")
    else:
        deliver(page, output)


def _configured(name: str, config_path: Path | None) -> "FeedConfig | None":
    from feedtrim.config import load
    from feedtrim.config_file import locate

    path = locate(config_path)
    if name == "-" or "/" in name or not (config_path or path.exists()):
        return None
    feeds = {feed.name: feed for feed in load(path, to_fetch=[name]).feeds}
    if not Path(name).exists():
        reject_unknown([name], feeds, "feed or file")
    return feeds.get(name)


def _feed_at(source: str) -> "FeedConfig":
    from feedtrim.config import FeedConfig, source_location

    location = source if source == "-" else source_location(source, Path())
    return FeedConfig("", (location,), False, FeedOptions(), FetchOptions())


def _with_flags(feed: "FeedConfig", flags: dict[str, object]) -> "FeedConfig":
    chosen = given(flags)
    names = {*chosen, *(() if chosen.keys().isdisjoint(UNITS) else UNITS)}
    options, fetch = (
        {name: value for name, value in vars(group.pick(chosen)).items() if name in names}
        for group in (FeedOptions, FetchOptions)
    )
    return feed._replace(
        options=replace(feed.options, **options), fetch=replace(feed.fetch, **fetch)
    )


def _task(feed: "FeedConfig") -> "Task":
    from feedtrim.job.task import Task

    return Task(feed, [[_download(source, feed.fetch)] for source in feed.sources], time.time())


def _download(source: str, options: FetchOptions) -> Download:
    if source == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise OptionError("no input; name a source, or pipe one in")
    try:
        return read_stream(sys.stdin.buffer, options) if source == "-" else fetch(source, options)
    except FeedError as error:
        raise FeedError(about(source, str(error))) from None
