"""The pages that the job keeps beside the feeds."""

from collections.abc import Iterator

from feedtrim.config.load import Config
from feedtrim.errors import FeedError
from feedtrim.job.publish import publish
from feedtrim.job.state import State
from feedtrim.job.status import statuses

INDEX_FILES = ("index.html", "feeds.opml")


def publish_index(config: Config, state: State) -> Iterator[str]:
    """Yields what went wrong."""
    from feedtrim.pages.render import render

    feeds = statuses(config, state)
    for name in INDEX_FILES:
        try:
            publish(config.output_dir / name, render(name, feeds=feeds).encode())
        except FeedError as error:
            yield str(error)
