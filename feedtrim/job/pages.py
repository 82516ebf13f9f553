"""The pages that the job keeps beside the feeds."""

from collections.abc import Iterator

from feedtrim.config.load import Config
from feedtrim.errors import FeedError
from feedtrim.job.outputs import INDEX_FILES, Outputs
from feedtrim.job.state import State
from feedtrim.job.status import statuses


def publish_index(config: Config, state: State, outputs: Outputs) -> Iterator[str]:
    """Yields what went wrong."""
    if not config.options.index:
        return
    from feedtrim.pages.render import render

    feeds = [feed for feed in statuses(config, state) if not feed.private]
    for name in INDEX_FILES:
        try:
            outputs.publish(config.output_dir / name, render(name, feeds=feeds).encode())
        except FeedError as error:
            yield str(error)
