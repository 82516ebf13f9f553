"""Take feeds out of the config, and their files out of the output folder."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from feedtrim.config.edit import without_feeds
from feedtrim.config.load import Config, load
from feedtrim.config.options import reject_unknown
from feedtrim.errors import FeedError
from feedtrim.job.lock import locked
from feedtrim.job.outputs import Outputs
from feedtrim.job.pages import publish_index
from feedtrim.job.state import State
from feedtrim.subscribe.save import editing


def remove_feeds(path: Path, names: Sequence[str]) -> list[Path]:
    """The files that were deleted. A name may be that of a file whose feed has already left."""
    config = load(path, to_fetch=())
    configured = [feed.name for feed in config.feeds]
    with closing(State(config.state_dir, read_only=True)) as state:
        reject_unknown(names, {*configured, *Outputs(config).left_over(state.feeds)}, "feed")
    with editing(path) as draft:
        # The files go first: if a run holds the lock, nothing has changed.
        with locked(config.state_dir / "lock"):
            outputs = Outputs(config)
            deleted = [file for name in names for file in outputs.remove_feed(name)]
            rest = tuple(feed for feed in config.feeds if feed.name not in names)
            _unlist(config._replace(feeds=rest), outputs)
        draft.text = without_feeds(draft.text, set(configured).intersection(names))
    return deleted


def _unlist(config: Config, outputs: Outputs) -> None:
    """With no feed left, no run would ever rewrite the index."""
    if not config.feeds:
        for page in outputs.pages():
            outputs.remove(page)
    elif config.options.index:
        with closing(State(config.state_dir, read_only=True)) as state:
            if problem := next(publish_index(config, state, outputs), None):
                raise FeedError(problem)
