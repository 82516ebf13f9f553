"""When two addresses are one feed, and which addresses are our own."""

import os
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, unquote

from feedtrim.config.load import Config, load, parse
from feedtrim.config.locations import web_spelling
from feedtrim.job.outputs import is_written
from feedtrim.job.state import State
from feedtrim.job.status import statuses
from feedtrim.markup.urls import PUNCTUATION
from feedtrim.subscribe.moves import Moves


def source_address(source: str) -> str:
    return Path(source).as_uri() if source.startswith("/") else source


def same_feed(url: str) -> str:
    """Equal for two spellings of one request. A final slash or another scheme is another feed."""
    url = web_spelling(source_address(url))
    url = re.sub(r"^(https?://(?:[^/?#]*@)?)([^/?#]*)", lambda m: m[1] + m[2].lower(), url)
    url = quote(url.partition("#")[0], PUNCTUATION, errors="replace")
    return re.sub(r"%[0-9a-fA-F]{2}", lambda escape: escape[0].upper(), url)


def output_addresses(config: Config) -> dict[str, str]:
    """Where a reader finds each feed. A private one has no address until the job has run."""
    with closing(State(config.state_dir, read_only=True)) as state:
        return {
            feed.name: quote(feed.address, PUNCTUATION)
            if config.options.base_url
            else Path(os.path.abspath(feed.path)).as_uri()
            for feed in statuses(config, state)
            if feed.path
        }


class OwnFeeds:
    """The addresses at which a reader finds a config's files. None of them is a source."""

    def __init__(self, path: Path) -> None:
        self._config = config = load(path, to_fetch=()) if path.exists() else parse("", path)
        moved = (url for move in Moves() if move.is_from(path) for url in move.addresses[1:])
        self._known = set(map(same_feed, (*output_addresses(config).values(), *moved)))
        self._folder = same_feed(config.options.base_url or os.path.abspath(config.output_dir))

    def __contains__(self, url: str) -> bool:
        url = same_feed(url)
        folder, _, file_name = url.rpartition("/")
        file_name = unquote(file_name)
        return url in self._known or (
            folder == self._folder.rstrip("/")
            and "/" not in file_name
            and file_name.isprintable()
            and is_written(self._config, self._config.output_dir / file_name)
        )
