"""The commands that make and serve pages."""

import sys
from pathlib import Path

import click

from feedtrim.cli.flags import config_flag, flags_for, load_config, output_flag
from feedtrim.cli.output import deliver, say
from feedtrim.cli.sources import feed_at, read_sources, with_flags
from feedtrim.config import values
from feedtrim.config.file import locate
from feedtrim.config.load import FeedConfig, load
from feedtrim.config.options import FeedOptions, FetchOptions, reject_unknown
from feedtrim.errors import OptionError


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
    from feedtrim.pages.preview import preview

    feed = with_flags(_configured(source, config_path) or feed_at(source), flags)
    page = preview(*read_sources(feed)).encode()
    if output is None and sys.stdout.isatty():
        publish(Path("preview.html"), page)
        say("Wrote preview.html")
    else:
        deliver(page, output)


def _configured(name: str, config_path: Path | None) -> FeedConfig | None:
    path = locate(config_path)
    if name == "-" or "/" in name or not (config_path or path.exists()):
        return None
    feeds = {feed.name: feed for feed in load(path, to_fetch=[name]).feeds}
    if not Path(name).exists():
        reject_unknown([name], feeds, "feed or file")
    return feeds.get(name)


@click.command()
@config_flag
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=8080, type=click.IntRange(0, 65535), show_default=True, help="The port."
)
@click.option("--every", metavar="DURATION", help="Also run the job, now and at this interval.")
def serve(config_path: Path | None, host: str, port: int, every: str | None) -> None:
    """Serve the output folder.

    \b
    Example:
      feedtrim serve --every 30m
    """
    try:
        interval = None if every is None else values.positive_duration(every)
    except ValueError as error:
        raise OptionError(f"--every {error}") from None
    config = load_config(config_path, to_fetch=None if interval else ())

    from feedtrim.job.repeat import repeating
    from feedtrim.pages.serve import application, listen

    server = listen(application(config.output_dir, private=[config.path]), host, port)
    port = getattr(server, "effective_port", port)
    say(f"Serving {config.output_dir} at http://{f'[{host}]' if ':' in host else host}:{port}/")
    if not config.options.index:
        say("Each feed is at /NAME.xml; set index = true for a page that lists them")
    with repeating(config.path, interval):
        server.run()
