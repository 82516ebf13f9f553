"""The commands that add feeds to the config."""

import os
from pathlib import Path
from typing import BinaryIO

import click

from feedtrim.cli.flags import config_flag
from feedtrim.cli.output import complain, counted, say
from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError, OptionError


@click.command()
@config_flag
@click.argument("url")
@click.argument("name", required=False)
def add(config_path: Path | None, url: str, name: str | None) -> None:
    """Check a feed, or find a site's, and add it to the config.

    \b
    Example:
      feedtrim add https://example.org/ garden
    """
    from feedtrim.config.file import locate
    from feedtrim.config.load import check_name, default_fetch_options, expanded, source_location
    from feedtrim.fetch.source import about
    from feedtrim.subscribe.add import literal, subscribe
    from feedtrim.subscribe.discover import discover

    if name is not None:
        check_name(name)
    path = locate(config_path)
    if (
        ":/" not in url
        and "${" not in url[:2]
        and "." in url.partition("/")[0].strip(".")
        and not os.path.exists(url)
    ):
        url = f"https://{url}"  # typed as in a browser
    source = source_location(str(expanded("url", url, [])), Path.cwd())
    try:
        found = discover(source, default_fetch_options(path))
    except FeedError as error:
        raise FeedError(about(source, str(error))) from None
    saved = url if found.url == source and "${" in url else literal(found.url)
    [(name, is_new)] = subscribe(path, [found._replace(url=saved, name=name)])
    say(f"Added {name} to {path}" if is_new else f"Already in {path} as {name}")


@click.command("import")
@config_flag
@click.argument("file", type=click.File("rb"), metavar="FILE.opml")
@click.option(
    "--folder", "folders", multiple=True, metavar="NAME", help="Only this folder's feeds."
)
def import_(config_path: Path | None, file: BinaryIO, folders: tuple[str, ...]) -> None:
    """Add the feeds of a reader's OPML export to the config.

    \b
    Example:
      feedtrim import subscriptions.opml --folder News
    """
    from feedtrim.config.file import locate
    from feedtrim.config.load import folded, web_spelling
    from feedtrim.fetch.source import read_stream
    from feedtrim.subscribe.add import Subscription, literal, subscribe, wording
    from feedtrim.subscribe.opml import read_opml

    try:
        outlines = read_opml(read_stream(file, FetchOptions()).body or b"")
        if wanted := {folded(name.strip()) for name in folders}:
            known = {folded(name) for outline in outlines for name in outline.folders}
            for name in sorted(wanted - known):
                raise OptionError(
                    f"no folder {name!r}; it has: {', '.join(sorted(known)) or 'none'}"
                )
            outlines = [o for o in outlines if not wanted.isdisjoint(map(folded, o.folders))]
    except (OptionError, FeedError) as error:
        raise OptionError(f"{getattr(file, 'name', 'stdin')}: {error}") from None
    subscriptions = []
    for outline in outlines:
        if can_be_requested(url := web_spelling(outline.url)):
            subscriptions.append(Subscription(literal(url), outline.title))
        else:
            complain(
                f"skipped {wording(outline.title) or 'an untitled feed'}: not an http(s) address"
            )
    path = locate(config_path)
    added = sum(is_new for _, is_new in subscribe(path, subscriptions))
    say(f"Added {counted(added, 'feed')} to {path}; {len(subscriptions) - added} already there")
    say("'feedtrim status' lists their names")
