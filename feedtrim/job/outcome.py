"""How a run ended for one feed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

_MOST_NAMED = 5


class Outcome(NamedTuple):
    name: str
    status: Literal["updated", "unchanged", "failed"]
    error: str | None = None
    cause: str | None = None  # the error, less what is particular to this feed
    alarm: bool = False  # false while `alert_after` keeps a failure quiet
    bytes_before: int = 0
    bytes_after: int = 0
    entries: int | None = None
    words_before: int | None = None
    words_after: int | None = None


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
