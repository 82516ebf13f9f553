"""The job: bring every feed's output up to date."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext

from feedtrim.config.load import Config, FeedConfig
from feedtrim.job.lock import locked
from feedtrim.job.pages import INDEX_FILES, publish_index
from feedtrim.job.publish import clear_litter
from feedtrim.job.schedule import Schedule
from feedtrim.job.state import State
from feedtrim.job.update import Outcome, Update

_SECONDS_BETWEEN_SAVES = 1


def run(
    config: Config,
    feeds: Sequence[FeedConfig],
    report: Callable[[Outcome], None],
    *,
    force: bool = False,
    dry_run: bool = False,
) -> list[str]:
    """Reports each feed as it ends. Returns the problems that belong to no one feed."""
    with (
        nullcontext() if dry_run else locked(config.state_dir / "lock"),
        closing(State(config.state_dir, read_only=dry_run)) as state,
    ):
        now = saved = time.time()

        def finished(outcome: Outcome) -> None:
            nonlocal saved
            if time.time() - saved > _SECONDS_BETWEEN_SAVES:
                state.save()
                saved = time.time()
            report(outcome)

        names = {feed.name for feed in config.feeds}
        state.keep_only(names)
        if not dry_run:
            clear_litter(config.output_dir, {*INDEX_FILES, *(f"{name}.xml" for name in names)})
        updates = [Update(config, feed, state, now, force, dry_run) for feed in feeds]
        try:
            Schedule(updates, finished).run()
        finally:
            state.save()
        problems = [state.save_error] if state.save_error else []
        if config.options.index and not dry_run:
            problems += publish_index(config, state)
        return problems
