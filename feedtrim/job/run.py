"""The job: bring every feed's output up to date."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

from feedtrim.config.load import Config, FeedConfig
from feedtrim.job.lock import locked
from feedtrim.job.outcome import Outcome
from feedtrim.job.outputs import Outputs, left_over_note
from feedtrim.job.pages import publish_index
from feedtrim.job.records import FeedState
from feedtrim.job.schedule import Schedule
from feedtrim.job.state import State
from feedtrim.job.update import Run, Update

_SECONDS_BETWEEN_SAVES = 1


def run(
    config: Config,
    feeds: Sequence[FeedConfig],
    report: Callable[[Outcome], None],
    note: Callable[[str], None] | None = None,
    *,
    force: bool = False,
    dry_run: bool = False,
    take_over: bool = False,
) -> list[str]:
    """Reports each feed as it ends. Returns the problems that belong to no one feed.

    `note` hears, once, of each feed that has left the config but not output_dir.
    """
    with (
        nullcontext() if dry_run else locked(config.state_dir / "lock"),
        closing(State(config.state_dir, read_only=dry_run)) as state,
    ):
        saved = time.monotonic()

        def finished(outcome: Outcome) -> None:
            nonlocal saved
            if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                state.save()
                saved = time.monotonic()
            report(outcome)

        outputs = Outputs(config, take_over, dry_run)
        if not dry_run:
            outputs.clear_litter()
        left_over = outputs.left_over(state.feeds)
        state.keep_only({*left_over, *(feed.name for feed in config.feeds)})
        for name in left_over:
            record = state.feeds.get(name, FeedState())
            if note and not record.reported_left_over:
                note(left_over_note(name))
                state.put(name, replace(record, reported_left_over=True))
        this = Run(config, state, outputs, time.time(), force)
        updates = [Update(this, feed) for feed in feeds]
        try:
            Schedule(this, updates, finished, None if dry_run else config.state_dir).run()
            if len(feeds) == len(config.feeds):
                state.put_run(time.time())
        finally:
            state.save()
        problems = [state.save_error] if state.save_error else []
        if not dry_run:
            problems += publish_index(config, state, outputs)
        return problems
