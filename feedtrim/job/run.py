"""The job: bring every feed's output up to date."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext

from feedtrim.config import Config, FeedConfig
from feedtrim.errors import ConfigError, FeedError, LockedError
from feedtrim.job.publish import clear_litter, publish
from feedtrim.job.schedule import Schedule
from feedtrim.job.state import State
from feedtrim.job.status import statuses
from feedtrim.job.update import Outcome, Update

_INDEX_FILES = ("index.html", "feeds.opml")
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
        nullcontext() if dry_run else _locked(config),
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
            clear_litter(config.output_dir, {*_INDEX_FILES, *(f"{name}.xml" for name in names)})
        updates = [Update(config, feed, state, now, force, dry_run) for feed in feeds]
        try:
            Schedule(updates, finished).run()
        finally:
            state.save()
        problems = [state.save_error] if state.save_error else []
        if config.options.index and not dry_run:
            problems += _write_index(config, state)
        return problems


def _write_index(config: Config, state: State) -> Iterator[str]:
    from feedtrim.pages.render import render

    feeds = statuses(config, state)
    for name in _INDEX_FILES:
        try:
            publish(config.output_dir / name, render(name, feeds=feeds).encode())
        except FeedError as error:
            yield str(error)


@contextmanager
def _locked(config: Config) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(config.state_dir / "lock", timeout=0, mode=0o600)
    try:
        config.state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise LockedError(f"{config.path}: another run is still at work; try later") from None
    except OSError as error:
        raise ConfigError(
            f"{config.path}: cannot use {config.state_dir} ({error.strerror}); set state_dir"
        ) from None
    try:
        yield
    finally:
        lock.release()
