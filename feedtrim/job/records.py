"""What the job knows of each feed, source and host from earlier runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass
class Refusal:
    """A body that could not be used. It is not downloaded again until it changes."""

    error: str
    fingerprint: str
    digest: str
    validators: Mapping[str, str]
    issuer: str
    held_at: float | None = None  # set if it was read, but could not be trimmed


@dataclass
class SourceState:
    validators: Mapping[str, str] = field(default_factory=dict)
    issuer: str = ""  # of the validators
    digest: str = ""  # of the last good body
    size: int = 0
    checked: float = 0
    asked_with: str = ""  # the feed's fingerprint at that time
    turn: float = 0  # of one host's sources, the lowest is asked first
    turned_away: bool = False  # by a 429, and so kept its turn
    lifetime: float = 0  # by its headers
    ttl: float = 0  # by the feed itself
    not_before: float = 0
    gone: bool = False
    moved_to: str | None = None
    error: str | None = None
    refusal: Refusal | None = None


@dataclass
class SetBack:
    """The clock went back. Which of the two times was wrong shows only later."""

    before: float
    after: float
    first_seen: dict[str, float]  # as it was before


@dataclass
class FeedState:
    fingerprint: str = ""  # of all that shaped the output, bar the sources' bytes
    output_digest: str = ""
    title: str = ""
    last_success: float | None = None
    last_change: float | None = None
    error: str | None = None
    failing_since: float | None = None
    expires: float | None = None
    first_seen: dict[str, float] = field(default_factory=dict)
    sources: dict[str, SourceState] = field(default_factory=dict)  # by a digest of the address
    trim_error: str | None = None
    write_failed: bool = False
    token: str = ""  # in a private feed's file name
    entries: int | None = None
    words_before: int | None = None
    words_after: int | None = None
    last_run: float = 0
    set_backs: list[SetBack] = field(default_factory=list)  # oldest first
    reported_left_over: bool = False


class Pause(NamedTuple):
    """A host answered 429."""

    since: float
    until: float
    strikes: int  # runs in a row in which it answered nothing else
    error: str


def feed_state(record: dict[str, Any]) -> FeedState:
    """From its JSON, in any format that was released."""
    sources = {key: _source_state(source) for key, source in record.pop("sources").items()}
    set_backs = [SetBack(**each) for each in record.pop("set_backs", ())]
    record.setdefault("last_run", max((source.checked for source in sources.values()), default=0))
    return FeedState(**record, sources=sources, set_backs=set_backs)


def _source_state(record: dict[str, Any]) -> SourceState:
    refusal = record.pop("refusal", None)
    return SourceState(**record, refusal=refusal and Refusal(**refusal))
