"""The commands that add feeds to the config, and take them out."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

import click

from feedtrim.cli.flags import config_flag
from feedtrim.cli.output import complain, counted, say
from feedtrim.cli.switch import switch as switch
from feedtrim.config.options import FetchOptions
from feedtrim.config.values import can_be_requested
from feedtrim.errors import FeedError, OptionError


@click.command()
@config_flag
@click.argument("url")
@click.argument("name", required=False)
@click.option(
    "--private/--no-private",
    default=None,
    help="Whether the feed holds secrets. Asked on a terminal if it may.",
)
def add(config_path: Path | None, url: str, name: str | None, private: bool | None) -> None:
    """Check a feed, or find a site's, and add it to the config.

    \b
    Example:
      feedtrim add https://example.org/ garden
    """
    from feedtrim.cli.sources import time_limit
    from feedtrim.config.file import locate
    from feedtrim.config.load import check_name, default_feed, default_fetch_options
    from feedtrim.config.locations import source_location
    from feedtrim.config.variables import expanded
    from feedtrim.feeds.secrets import Secrets
    from feedtrim.fetch.source import about
    from feedtrim.subscribe.add import NewFeed, add_feeds, is_configured, literal
    from feedtrim.subscribe.addresses import OwnFeeds
    from feedtrim.subscribe.discover import discover, may_be_private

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
    variables: list[str] = []
    source = source_location(str(expanded("url", url, variables)), Path.cwd())
    if source in OwnFeeds(path):
        raise OptionError("that is a feed which this config writes; add its source instead")
    try:
        found = discover(source, lambda address: default_fetch_options(path, address))
    except FeedError as error:
        raise FeedError(about(source, str(error))) from None
    saved = url if found.url == source and "${" in url else literal(found.url)
    feed = default_feed(path, found.url)._replace(variables=tuple(variables))
    if private is None and not is_configured(path, saved):
        with time_limit():
            must_ask = may_be_private(found, feed)
        private = _ask_if_private() if must_ask else None
    urls = filter(can_be_requested, (found.url, found.download.url or ""))
    secrets = Secrets(list(urls), feed.fetch, variables)
    [(name, is_new)] = add_feeds(path, [NewFeed(saved, found.feed.title, name, private, secrets)])
    say(f"Added {name} to {path}" if is_new else f"Already in {path} as {name}")


def _ask_if_private() -> bool:
    doubt = "repeats what could be a secret, from its address or its login"
    if not (sys.stdin and sys.stdin.isatty()):
        raise OptionError(f"this feed {doubt}; add it with --private if so, or else --no-private")
    say(f"This feed {doubt}.")
    say("A private feed gets a file name that cannot be guessed, and is listed on no page.")
    return click.confirm("Is it for you alone?", default=True)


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
    from feedtrim.config.load import folded
    from feedtrim.config.locations import web_spelling
    from feedtrim.fetch.source import read_stream
    from feedtrim.subscribe.add import NewFeed, add_feeds, literal, wording
    from feedtrim.subscribe.addresses import OwnFeeds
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
    path = locate(config_path)
    own = OwnFeeds(path)
    new_feeds, switched = [], 0
    for outline in outlines:
        if outline.url in own:
            switched += 1
        elif can_be_requested(url := web_spelling(outline.url)):
            new_feeds.append(NewFeed(literal(url), outline.title))
        else:
            complain(
                f"skipped {wording(outline.title) or 'an untitled feed'}: not an http(s) address"
            )
    added = sum(is_new for _, is_new in add_feeds(path, new_feeds))
    say(f"Added {counted(added, 'feed')} to {path}; {len(new_feeds) - added} already there")
    if switched:
        say(f"Skipped {counted(switched, 'feed')} that feedtrim writes")
    say("'feedtrim status' lists their names")


@click.command()
@config_flag
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def remove(config_path: Path | None, names: tuple[str, ...]) -> None:
    """Take feeds out of the config, and delete their files.

    \b
    Example:
      feedtrim remove garden
    """
    import shlex

    from feedtrim.config.file import locate
    from feedtrim.subscribe.moves import Moves
    from feedtrim.subscribe.remove import remove_feeds

    path, names = locate(config_path), tuple(dict.fromkeys(names))
    subscribed = [move for move in Moves() if move.feed in names and move.is_from(path)]
    deleted = remove_feeds(path, names)
    say(f"Removed {', '.join(names)} from {path}, and deleted {counted(len(deleted), 'file')}")
    for move in subscribed:
        undo = ["feedtrim", "switch", move.reader, *move.arguments, "--undo", "--feed", move.feed]
        undo += ["-c", str(config_path)] if config_path else []
        say(
            f"Your reader still subscribes to {move.feed}: unsubscribe, or go back to its source "
            f"with: {shlex.join(undo)}"
        )
