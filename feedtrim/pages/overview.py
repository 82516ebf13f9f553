"""What the index is told of the job."""

from datetime import datetime
from typing import Literal, NamedTuple

Health = Literal["failing", "partial", "pending", "ok"]  # in the order of the page


class Listing(NamedTuple):
    """What anyone may know of a feed."""

    title: str
    address: str  # empty if the feed has no file
    page: str  # a relative address; empty if it has no page
    health: Health  # partial: a merge in which only some sources fail
    since: datetime | None  # when it began to fail, or else last worked
    cause: str
    sources_failing: tuple[int, int]  # and of how many
    last_change: datetime | None
    entries: int | None
    words_before: int | None
    words_after: int | None


class Overview(NamedTuple):
    feeds: list[Listing]
    last_run: datetime
    stopped: bool
