"""What is sent to the process that trims a feed, and what comes back."""

from collections.abc import Mapping
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.fetch.download import Download
from feedtrim.job.state import StoredBody


class Task(NamedTuple):
    """Mappings of sources are by their position in the feed."""

    feed: FeedConfig
    now: float
    new: Mapping[int, Download]
    stored: Mapping[int, StoredBody] = {}  # for a source with nothing new that can be read
    self_url: str | None = None
    page_address: str | None = None  # the feed's address as its page gives it, if it has a page
    first_seen: Mapping[str, float] = {}
    memory: bytes = b""
    last_output: bytes = b""


class Made(NamedTuple):
    data: bytes
    page: bytes | None
    title: str
    first_seen: dict[str, float]
    expires: float | None
    memory: bytes
    entries: int
    words_before: int
    words_after: int
    ttls: Mapping[int, float]
    to_store: Mapping[int, StoredBody]


class Product(NamedTuple):
    made: Made | None = None
    error: str | None = None
    unreadable: Mapping[int, str] = {}  # why a new body was refused
    damaged: tuple[int, ...] = ()  # stored bodies that were
    may_pass: bool = False  # the error is this machine's, so the same body may do next time
