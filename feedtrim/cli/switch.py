"""The command that moves a reader's subscriptions."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedtrim.cli.flags import config_flag, load_config
from feedtrim.cli.output import complain, counted, say
from feedtrim.config import values
from feedtrim.config.file import locate
from feedtrim.config.load import Config, load
from feedtrim.errors import ConfigError, OptionError
from feedtrim.text import one_line

if TYPE_CHECKING:
    from feedtrim.subscribe.readers import Reader
    from feedtrim.subscribe.switch import Result


@click.command()
@config_flag
@click.argument("kind", type=click.Choice(["miniflux", "newsboat", "manual"]))
@click.argument("where", required=False, metavar="[URL|FILE]")
@click.option(
    "--feed", "names", multiple=True, metavar="NAME", help="Only this feed, however short it is."
)
@click.option("--dry-run", is_flag=True, help="Say what would move, and change nothing.")
@click.option("--undo", is_flag=True, help="Move subscriptions back to their sources.")
@click.option("--cut-all", is_flag=True, help="Also cut the entries that the reader has stored.")
@click.option(
    "--cache",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    metavar="FILE",
    help="newsboat's cache, if you start newsboat with -c.",
)
def switch(
    config_path: Path | None,
    kind: str,
    where: str | None,
    names: tuple[str, ...],
    dry_run: bool,
    undo: bool,
    cut_all: bool,
    cache: Path | None,
) -> None:
    """Move a reader's subscriptions to the trimmed feeds.

    What the reader has stored stays whole, and excerpts begin with the next post.

    \b
    Example:
      MINIFLUX_TOKEN=... feedtrim switch miniflux https://reader.example.org/
      feedtrim switch newsboat ~/.newsboat/urls
      feedtrim switch manual    # prints each old address and its new one
    """
    if undo and cut_all:
        raise OptionError("--undo and --cut-all are both set; choose one")
    if cache and kind != "newsboat":
        raise OptionError("--cache is for newsboat only")
    if where and kind == "manual":
        raise OptionError("'switch manual' takes no address or file; choose feeds with --feed")
    to_fetch = names or None
    # An undo must work after the last feed has been removed.
    config = load(locate(config_path), to_fetch) if undo else load_config(config_path, to_fetch)

    from feedtrim.cli.reports import progress
    from feedtrim.subscribe import undo as undoing
    from feedtrim.subscribe.moves import held_moves
    from feedtrim.subscribe.readers.manual import Manual
    from feedtrim.subscribe.switch import Switch

    with ExitStack() as held:
        reader: Reader = Manual(config, undo)
        if kind == "miniflux":
            reader = _miniflux(where, config, undo)
        elif kind == "newsboat":
            reader = held.enter_context(_newsboat(where, cache, config, dry_run))
        moves = held.enter_context(held_moves(dry_run))
        if undo:
            results = undoing.undo(config, reader, moves, names, dry_run)
        else:
            results = Switch(config, reader, moves, names, dry_run).results(cut_all, progress)
        succeeded = _Report(kind == "manual", dry_run, undo, cut_all).show(results)
    sys.exit(0 if succeeded else 1)


def _miniflux(url: str | None, config: Config, undo: bool) -> "Reader":
    from feedtrim.subscribe.readers.miniflux import Miniflux

    if not url or not values.can_be_requested(url):
        raise OptionError("give Miniflux's whole address: feedtrim switch miniflux https://...")
    token = os.environ.get("MINIFLUX_TOKEN", "").strip()
    if not (token and token.isascii() and token.isprintable()):
        raise OptionError("set MINIFLUX_TOKEN to a key from Miniflux's Settings, API Keys")
    if not (config.options.base_url or undo):
        raise ConfigError(f"{config.path}: set base_url to where Miniflux will find output_dir")
    return Miniflux(url, token)


@contextmanager
def _newsboat(
    where: str | None, cache: Path | None, config: Config, dry_run: bool
) -> Iterator["Reader"]:
    from feedtrim.subscribe.readers.newsboat import Newsboat
    from feedtrim.subscribe.readers.newsboat_cache import newsboat_kept_closed

    if not where:
        raise OptionError("name newsboat's urls file: feedtrim switch newsboat ~/.newsboat/urls")
    urls = Path(os.path.expanduser(where))
    newsboat = Newsboat.with_its_cache(urls, cache, config.output_dir)
    if newsboat.cache and not cache:
        say(f"Taking {newsboat.cache} as the cache; if you start newsboat with -c, give --cache")
    cache = newsboat.cache
    with newsboat_kept_closed(cache) if cache and not dry_run else nullcontext():
        yield newsboat


class _Report:
    """For `manual`, stdout holds the pairs of addresses and nothing else."""

    def __init__(self, manual: bool, dry_run: bool, undo: bool, cut_all: bool) -> None:
        self._manual = manual
        self._dry_run = dry_run
        self._undo = undo
        self._cut_all = cut_all
        would, did = ("Would list", "Listed") if manual else ("Would move", "Moved")
        self._did = would if dry_run else did
        self._back = " back" if undo and not manual else ""

    def show(self, results: Iterable["Result"]) -> bool:
        """Whether nothing failed."""
        from feedtrim.markup.urls import without_userinfo

        names: dict[str, list[str]] = defaultdict(list)
        reasons: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, verdict, reason, before, after in results:
            names[verdict].append(name)
            if reason:
                reasons[verdict, reason].append(name)
            if verdict in ("left", "failed"):
                continue
            if self._manual:
                # Marked, so that no script moves a reader to files that are not ready.
                mark = ["(dry run)"] if self._dry_run else []
                for address in before:
                    say(*mark, without_userinfo(address), without_userinfo(after))
            elif verdict == "moved":
                say(f"{self._did} {name}{self._back}")
        for (ending, reason), feeds in reasons.items():
            if ending == "failed":
                complain(f"not moved: {', '.join(feeds)}: {reason}")
            else:
                heading = "Left alone" if ending == "left" else "Note"
                self._tell(f"{heading}: {', '.join(feeds)}: {reason}")
        self._tell(self._summary(len(names["moved"]), len(names["already"])))
        return not names["failed"]

    def _summary(self, moved: int, already: int) -> str:
        summary = f"{self._did} {counted(moved, 'feed')}{self._back}"
        if already and self._manual:
            summary += f", and {already} again (if your reader never moved, --undo and repeat)"
        elif already:
            summary += f"; {already} already moved"
        if self._dry_run:
            return f"{summary} (dry run: nothing changed)"
        if self._undo or not moved:
            return summary
        if self._cut_all:
            return f"{summary}. The reader will replace its stored copies of current entries too."
        return f"{summary}. What the reader has stays whole; excerpts begin with the next post."

    def _tell(self, line: str) -> None:
        click.echo(one_line(line), err=self._manual)
