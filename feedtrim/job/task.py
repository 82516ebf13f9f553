"""What is sent to the process that trims a feed, and what comes back."""

from collections.abc import Mapping
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.fetch.download import Download


class Task(NamedTuple):
    feed: FeedConfig
    # For each source, the downloads to try in turn: the new one, then the last good one.
    candidates: list[list[Download]]
    now: float
    self_url: str | None = None
    first_seen: Mapping[str, float] | None = None
    previous: bytes | None = None  # a merged feed's last output

    @property
    def size(self) -> int:
        return sum(len(download.body or b"") for each in self.candidates for download in each)


class Product(NamedTuple):
    data: bytes | None = None
    title: str = ""
    first_seen: Mapping[str, float] = {}
    expires: float | None = None
    unreadable: Mapping[int, str] = {}  # why a source's first candidate was refused, by position
    error: str | None = None
