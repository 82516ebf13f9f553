"""How a run and the feeds' status are shown."""

import json
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import click

from feedtrim.cli.output import complain, say, size
from feedtrim.job.outcome import Outcome, some_of
from feedtrim.job.status import FeedStatus
from feedtrim.text import one_line

_MOST_LINES_FOR_A_CAUSE = 3
JSON_FIELDS = (
    "name title health address last_success last_change failing_since error moved_to "
    "private entries words_before words_after last_run stopped"
).split()


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    if not _has_bar():  # even a hidden one is slow to load
        yield lambda: None
        return
    with click.progressbar(length=total, label="Trimming", show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)


def _has_bar() -> bool:
    return sys.stderr.isatty()


def show_outcome(outcome: Outcome) -> None:
    if _has_bar():
        click.echo("\r\x1b[K", nl=False, err=True)  # the bar is drawn again below this line
    if outcome.error:
        complain(f"{outcome.name}: {outcome.error}")
    else:
        sizes = f"{size(outcome.bytes_before)} -> {size(outcome.bytes_after)}"
        say(f"{outcome.name}: {outcome.status}, {sizes}")


def show_failures(outcomes: Sequence[Outcome]) -> None:
    by_cause = defaultdict(list)
    for outcome in sorted(outcomes):
        if outcome.error and (outcome.alarm or sys.stderr.isatty()):
            by_cause[outcome.cause].append(outcome)
    for cause, failed in by_cause.items():
        if len(failed) > _MOST_LINES_FOR_A_CAUSE:
            complain(f"{len(failed)} feeds ({some_of([each.name for each in failed])}): {cause}")
        else:
            for outcome in failed:
                complain(f"{outcome.name}: {outcome.error}")


def show_summary(outcomes: Sequence[Outcome], dry_run: bool) -> None:
    counts = Counter(outcome.status for outcome in outcomes)
    before = sum(outcome.bytes_before for outcome in outcomes)
    after = sum(outcome.bytes_after for outcome in outcomes)
    say(
        f"{counts['updated']} updated, {counts['unchanged']} unchanged, {counts['failed']} failed; "
        f"{size(before)} before, {size(after)} after{' (dry run: nothing written)' * dry_run}"
    )


def show_json(feeds: Sequence[FeedStatus]) -> None:
    objects = [{name: getattr(feed, name) for name in JSON_FIELDS} for feed in feeds]
    print(json.dumps(objects, indent=2, default=datetime.isoformat))


def show_table(feeds: Sequence[FeedStatus]) -> None:
    rows = [("FEED", "HEALTH", "LAST SUCCESS", "LAST CHANGE", "ENTRIES", "WORDS", "NOTE")]
    for feed in feeds:
        notes = [
            feed.error or "",
            *(f"moved to {url} (any token not shown); update url" for url in feed.moved_to),
        ]
        times = (_local(feed.last_success), _local(feed.last_change))
        entries = "-" if feed.entries is None else str(feed.entries)
        words = f"{feed.words_before} -> {feed.words_after}" if feed.entries else "-"
        note = one_line(" | ".join(filter(None, notes)))
        rows.append((feed.name, feed.health, *times, entries, words, note))
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell + " " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True)
        )
        say("  ".join(cells).rstrip())


def _local(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "never"


def _columns(text: str) -> int:
    """On a terminal, a wide character takes two and a combining mark none."""
    shown = (character for character in text if unicodedata.category(character) != "Mn")
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in shown)
