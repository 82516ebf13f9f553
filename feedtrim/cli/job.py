"""The commands that work on a config's feeds."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feedtrim.cli.flags import config_flag, load_config
from feedtrim.cli.output import complain, counted, say
from feedtrim.config.load import Config
from feedtrim.config.options import reject_unknown
from feedtrim.config.variables import expanded
from feedtrim.errors import OptionError

if TYPE_CHECKING:
    from feedtrim.job.outcome import Outcome
    from feedtrim.job.status import FeedStatus


@click.command()
@config_flag
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--force", is_flag=True, help="Fetch and trim even what need not or should wait.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--take-over", is_flag=True, help="Claim files written before the config moved.")
@click.option("-v", "--verbose", is_flag=True, help="Print a line for each feed.")
def run(
    config_path: Path | None,
    names: tuple[str, ...],
    force: bool,
    dry_run: bool,
    take_over: bool,
    verbose: bool,
) -> None:
    """Fetch, trim and write the config's feeds.

    \b
    Example:
      feedtrim run -c config.toml --force garden
    """
    config = load_config(config_path, names or None)
    reject_unknown(names, {feed.name for feed in config.feeds}, "feed")
    feeds = [feed for feed in config.feeds if not names or feed.name in names]

    from feedtrim.cli import reports
    from feedtrim.job import run as job

    verbose = verbose or dry_run
    outcomes: list[Outcome] = []
    notes: list[str] = []
    try:
        with reports.progress(len(feeds)) as advance:

            def report(outcome: "Outcome") -> None:
                outcomes.append(outcome)
                if verbose:
                    reports.show_outcome(outcome)
                advance()

            problems = job.run(
                config,
                feeds,
                report,
                notes.append,
                force=force,
                dry_run=dry_run,
                take_over=take_over,
            )
    finally:
        if not verbose:
            reports.show_failures(outcomes)
    for problem in notes + problems:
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
    """Show how each feed is doing. Exits 1 if one is failing, or the job has stopped.

    \b
    Example:
      feedtrim status --urls
    """
    if as_json and urls:
        raise OptionError("--json and --urls are both set; choose one")
    config = load_config(config_path, to_fetch=())

    from feedtrim.cli import reports
    from feedtrim.job.outputs import Outputs, left_over_note
    from feedtrim.job.state import State
    from feedtrim.job.status import statuses

    with closing(State(config.state_dir, read_only=True)) as state:
        feeds = statuses(config, state)
    if urls:
        _show_addresses(config, feeds)
        return
    (reports.show_json if as_json else reports.show_table)(feeds)
    for name in Outputs(config).left_over(state.feeds):
        complain(left_over_note(name))
    sys.exit(1 if any(feed.error for feed in feeds) else 0)


def _show_addresses(config: Config, statuses: "list[FeedStatus]") -> None:
    """Whole, tokens included: a reader's subscriptions are matched against them."""
    for feed, status in zip(config.feeds, statuses, strict=True):
        if status.path is None:
            complain(f"{feed.name}: a private feed gets its address from its first run")
            continue
        new = status.address if config.options.base_url else status.path.resolve().as_uri()
        for source in feed.sources:
            with suppress(OptionError):  # a variable that is not set here stays as written
                source = str(expanded("url", source, []))
            say(source, new)
