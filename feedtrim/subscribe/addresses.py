"""When two addresses are one feed, and which addresses are our own."""

import os
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, unquote

from feedtrim.config.load import Config, web_spelling
from feedtrim.job.outputs import is_written
from feedtrim.job.state import State
from feedtrim.job.status import statuses
from feedtrim.markup.urls import PUNCTUATION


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


def is_output(config: Config, url: str) -> bool:
    """Whether a reader would get one of this config's files there."""
    folder, _, file_name = same_feed(url).partition("?")[0].rpartition("/")
    base_url = config.options.base_url
    if not base_url or folder != same_feed(base_url).rstrip("/"):
        return False
    file_name = unquote(file_name)
    if any(file_name == f"{feed.name}.xml" for feed in config.feeds):
        return True
    is_plain = "/" not in file_name and file_name.isprintable()
    return is_plain and is_written(config, config.output_dir / file_name)
