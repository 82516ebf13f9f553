"""The commands that make and serve pages."""

import re
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedtrim.cli.flags import config_flag, flags_for, load_config, output_flag
from feedtrim.cli.output import complain, deliver, say
from feedtrim.cli.sources import feed_at, read_sources, refuse_to_overwrite, time_limit, with_flags
from feedtrim.config import values
from feedtrim.config.file import locate
from feedtrim.config.load import Config, FeedConfig, default_feed, load
from feedtrim.config.options import UNITS, FeedOptions, FetchOptions, reject_unknown
from feedtrim.errors import ConfigError, OptionError

if TYPE_CHECKING:
    from feedtrim.pages.overview import Overview

_MOST_LIMITS = 5


@click.command()
@click.argument("source", metavar="NAME_OR_SOURCE")
@config_flag
@output_flag
@click.option(
    "--compare",
    multiple=True,
    metavar="LIMIT=N",
    help="Also try this limit, such as sentences=2. Default: three near your own.",
)
@flags_for(FeedOptions, FetchOptions)
def preview(
    source: str,
    config_path: Path | None,
    output: Path | None,
    compare: tuple[str, ...],
    **flags: object,
) -> None:
    """Make a page that shows where each entry is cut, and why.

    Flags override a configured feed's options. With -c, a file or an address takes the config's
    [defaults]. Without -o, the page goes to preview.html, or to stdout if that is not a terminal.

    \b
    Example:
      feedtrim preview garden --sentences 2 --compare about=80 -o garden.html
    """
    from feedtrim.job.publish import publish
    from feedtrim.pages.preview import limits_near, preview

    if len(compare) > _MOST_LIMITS:
        raise OptionError(f"--compare takes at most {_MOST_LIMITS} limits")
    feed = with_flags(_feed_to_preview(source, config_path), flags)
    limits = [_limit(text) for text in compare] or limits_near(*feed.options.limit)
    others = [with_flags(feed, {unit: count}).options for unit, count in limits]
    default = Path("preview.html") if output is None and sys.stdout.isatty() else None
    refuse_to_overwrite(feed, default or output, locate(config_path))
    arguments = read_sources(feed)
    with time_limit():
        page = preview(*arguments, others, feed.name)
    if default:
        publish(default, page)
        say(f"Wrote {default}")
    else:
        deliver(page, output)


def _feed_to_preview(source: str, config_path: Path | None) -> FeedConfig:
    path = locate(config_path)
    if source != "-" and "/" not in source and (config_path or path.exists()):
        feeds = {feed.name: feed for feed in load(path, to_fetch=[source]).feeds}
        if source in feeds:
            return feeds[source]
        if not Path(source).exists():
            reject_unknown([source], feeds, "feed or file")
    feed = feed_at(source)
    if config_path is None:
        return feed
    load(path, to_fetch=())  # a config that was named has to exist
    return default_feed(path, feed.sources[0])._replace(sources=feed.sources)


def _limit(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"\s*(\w+)\s*=\s*([0-9]{1,9})\s*", text)
    if not match or match[1] not in UNITS:
        raise OptionError(f"--compare takes one of {', '.join(UNITS)} and a number: sentences=2")
    return match[1], int(match[2])


@click.command()
@config_flag
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8080, type=click.IntRange(0, 65535), show_default=True, help="The port."
)
@click.option("--every", metavar="DURATION", help="Also run the job, now and at this interval.")
def serve(config_path: Path | None, host: str, port: int, every: str | None) -> None:
    """Serve the feeds and pages that the job writes.

    \b
    Example:
      feedtrim serve --every 30m
    """
    try:
        interval = None if every is None else values.positive_duration(every)
    except ValueError as error:
        raise OptionError(f"--every {error}") from None
    config = load_config(config_path, to_fetch=None if interval else ())

    from feedtrim.job.outputs import is_written
    from feedtrim.job.repeat import repeating
    from feedtrim.pages.serve import Site, application, listen, local_port

    site = Site(
        config.output_dir,
        is_written=lambda path: is_written(config, path),
        overview=lambda root: _overview_now(config, root),
        runs_the_job=interval is not None,
    )
    server = listen(application(site), host, port)
    port = int(getattr(server, "effective_port", port))
    say(f"Serving {config.output_dir} at http://{f'[{host}]' if ':' in host else host}:{port}/")
    if not config.options.index:
        say("Each feed is at /NAME.xml; set index = true for a page that lists them")
    if (named := local_port(config.options.base_url or "", host)) not in (None, port):
        complain(
            f"base_url names port {named} of this machine, but this is port {port}; "
            f"unless something forwards it here, change base_url or use --port {named}"
        )
    with repeating(config.path, interval):
        server.run()


def _overview_now(config: Config, root: str) -> "Overview | None":
    from feedtrim.job.pages import overview
    from feedtrim.job.state import State

    with suppress(ConfigError):  # in the middle of an edit, or the state is another user's
        config = load(config.path, to_fetch=())
        with closing(State(config.state_dir, read_only=True)) as state:
            return overview(config, state, root)
    return None
