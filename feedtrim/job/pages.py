"""The index and the OPML file, and what they may say of each feed."""

import time
from collections.abc import Iterator
from urllib.parse import quote, urljoin

from feedtrim.config.load import Config
from feedtrim.errors import FeedError
from feedtrim.job.decide import has_stopped
from feedtrim.job.outputs import INDEX_FILES, Outputs
from feedtrim.job.state import State
from feedtrim.job.status import FeedStatus, last_run, statuses
from feedtrim.pages.overview import Health, Listing, Overview


def publish_index(config: Config, state: State, outputs: Outputs) -> Iterator[str]:
    """Writes both files, or removes them if `index` is off. Yields what went wrong."""
    contents = {}
    if config.options.index and (facts := overview(config, state)):
        from feedtrim.pages.index import index_files

        contents = index_files(facts)
    for name in INDEX_FILES:
        try:
            if contents:
                outputs.publish(config.output_dir / name, contents[name])
            else:
                outputs.remove(config.output_dir / name)
        except FeedError as error:
            yield str(error)


def overview(config: Config, state: State, root: str = "") -> Overview | None:
    """None before the first run. `root` stands in for a missing base_url."""
    if not (ran := last_run(state)):
        return None
    # As things stood at that run: a stopped job is said once, not of every feed.
    feeds = statuses(config, state, now=state.runs[-1])
    listings = [_listing(feed, root) for feed in feeds if not feed.private]
    return Overview(listings, ran, has_stopped(state.runs, time.time()))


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
