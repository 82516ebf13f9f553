"""The commands that work on a config's feeds."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedtrim.cli.flags import config_flag, load_config
from feedtrim.cli.output import complain, counted, say
from feedtrim.config.options import reject_unknown
from feedtrim.errors import OptionError

if TYPE_CHECKING:
    from feedtrim.job.update import Outcome


@click.command()
@config_flag
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--force", is_flag=True, help="Fetch and trim even what need not or should wait.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("-v", "--verbose", is_flag=True, help="Print a line for each feed.")
def run(
    config_path: Path | None, names: tuple[str, ...], force: bool, dry_run: bool, verbose: bool
) -> None:
    """Fetch, trim and write the config's feeds.

    \b
    Example:
      feedtrim run -c config.toml --force garden
    """
    config = load_config(config_path, names or None)
    reject_unknown(names, [feed.name for feed in config.feeds], "feed")
    feeds = [feed for feed in config.feeds if not names or feed.name in names]

    from feedtrim.cli import reports
    from feedtrim.job import run as job

    verbose = verbose or dry_run
    outcomes: list[Outcome] = []
    with reports.progress(len(feeds)) as advance:

        def report(outcome: "Outcome") -> None:
            outcomes.append(outcome)
            reports.show_outcome(outcome, verbose)
            advance()

        problems = job.run(config, feeds, report, force=force, dry_run=dry_run)
    for problem in problems:
        complain(problem)
    if verbose or sys.stdout.isatty():
        reports.show_summary(outcomes, dry_run)
    sys.exit(1 if problems or any(outcome.alarm for outcome in outcomes) else 0)


@click.command()
@config_flag
def check(config_path: Path | None) -> None:
    """Check the config, without fetching anything.

    \b
    Example:
      feedtrim check -c config.toml
    """
    config = load_config(config_path)
    say(f"{config.path}: OK, {counted(len(config.feeds), 'feed')}")


@click.command()
@config_flag
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--urls", is_flag=True, help="Print each feed's old and new address.")
def status(config_path: Path | None, as_json: bool, urls: bool) -> None:
    """Show how each feed is doing. Exits 1 if one is failing.

    \b
    Example:
      feedtrim status --urls
    """
    if as_json and urls:
        raise OptionError("--json and --urls are both set; choose one")
    config = load_config(config_path, to_fetch=())

    from feedtrim.cli import reports
    from feedtrim.job.state import State
    from feedtrim.job.status import statuses

    if urls:
        for feed in config.feeds:
            new = config.address(feed.name) or config.output(feed.name).resolve().as_uri()
            for source in feed.sources:
                say(source, new)
        return
    with closing(State(config.state_dir, read_only=True)) as state:
        feeds = statuses(config, state)
    (reports.show_json if as_json else reports.show_table)(feeds)
    sys.exit(1 if any(feed.error for feed in feeds) else 0)
