"""The index and the OPML file, and what they may say of each feed."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from urllib.parse import quote, urljoin

from feedtrim.config.load import Config
from feedtrim.errors import FeedError
from feedtrim.job.decide import has_stopped
from feedtrim.job.outputs import Outputs
from feedtrim.job.state import State
from feedtrim.job.status import FeedStatus, statuses, whole_runs
from feedtrim.pages.overview import Health, Listing, Overview


def publish_index(config: Config, state: State, outputs: Outputs) -> Iterator[str]:
    """Writes both files, or removes every page if `index` is off. Yields what went wrong."""
    steps = []
    if not config.options.index:
        steps = [partial(outputs.remove, page) for page in outputs.pages()]
    elif facts := overview(config, state):
        from feedtrim.pages.index import index_files

        files = index_files(facts).items()
        steps = [partial(outputs.publish, config.output_dir / name, data) for name, data in files]
    for step in steps:
        try:
            step()
        except FeedError as error:
            yield str(error)


def overview(config: Config, state: State, root: str = "") -> Overview | None:
    """None before the first run. `root` stands in for a missing base_url."""
    if not (runs := whole_runs(config, state)):
        return None
    # As things stood at that run: a stopped job is said once, not of every feed.
    feeds = statuses(config, state, now=runs[-1])
    listings = [_listing(feed, root) for feed in feeds if not feed.private]
    return Overview(
        listings, datetime.fromtimestamp(int(runs[-1]), UTC), has_stopped(runs, time.time())
    )


def _listing(feed: FeedStatus, root: str) -> Listing:
    health: Health = "ok" if feed.last_success else "pending"
    if feed.error:
        health = "partial" if feed.partial else "failing"
    return Listing(
        title=feed.title,
        address=urljoin(root, feed.address) if feed.written else "",
        page=quote(feed.page or "") if feed.written else "",
        health=health,
        since=feed.failing_since if feed.error else feed.last_success,
        cause=feed.public_error or "",
        sources_failing=(feed.sources_failing, feed.sources),
        last_change=feed.last_change,
        entries=feed.entries,
        words_before=feed.words_before,
        words_after=feed.words_after,
    )
