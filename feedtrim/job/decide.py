"""What to request, whether to trim, and whether to raise the alarm. No disk, network or clock."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from feedtrim.config.load import FeedConfig
from feedtrim.fetch.download import NO_VALIDATORS, Validators
from feedtrim.fetch.source import is_local
from feedtrim.job.records import FeedState, Pause, Refusal, SourceState

_HOUR = 3600
_LONGEST_FRESH = 3 * _HOUR
_GONE_FOR = 72 * _HOUR
_HELD_FOR = 24 * _HOUR
_FIRST_PAUSE = _HOUR / 2
_LONGEST_PAUSE = 12 * _HOUR
_SHORTEST_SCHEDULED_GAP = 240  # runs closer than this are likely to be by hand


class Facts(NamedTuple):
    """What the run found before it asked for anything."""

    now: float
    fingerprint: str
    intact: bool  # the feed's files are there, unedited, and were made with this fingerprint
    stored: Collection[int] = ()  # the positions of the sources whose last good body is kept
    force: bool = False
    can_remake: bool = False  # from its last output, as a merge can to drop a source


class Request(NamedTuple):
    validators: Validators = NO_VALIDATORS
    known_digest: str = ""  # a body with this digest is as good as a 304


def keeps_bodies(feed: FeedConfig) -> bool:
    """These feeds must be made again at times when a source has nothing new, or is down."""
    return feed.merged or feed.options.max_age is not None


def hold_is_over(refusal: Refusal, fingerprint: str, now: float) -> bool:
    """A body is trimmed again now and then, as a busy machine may have made it too slow."""
    if refusal.held_at is None:
        return False
    return refusal.fingerprint != fingerprint or not 0 <= now - refusal.held_at < _HELD_FOR


def requests(feed: FeedConfig, record: FeedState, facts: Facts) -> dict[int, Request]:
    """For the position of each source that may be asked now."""
    return {
        position: _request(feed, record, source, position in facts.stored, facts)
        for position, source in enumerate(record.sources.values())
        if facts.force or _is_due(feed, record, source, facts)
    }


def _request(
    feed: FeedConfig, record: FeedState, source: SourceState, is_stored: bool, facts: Facts
) -> Request:
    if facts.force:
        return Request()
    if (refusal := source.refusal) and refusal.fingerprint == facts.fingerprint:
        return Request(Validators(refusal.validators, refusal.issuer), refusal.digest)
    needs_body = not is_stored and (feed.merged or _has_expired(record, facts.now))
    if needs_body or not facts.intact:
        return Request()
    return Request(Validators(source.validators, source.issuer), source.digest)


def _is_due(feed: FeedConfig, record: FeedState, source: SourceState, facts: Facts) -> bool:
    waited = facts.now - source.checked
    if waited < 0:  # one of the two clocks was wrong
        return True
    if facts.now < source.not_before or (source.gone and waited < _GONE_FOR):
        return False
    if source.asked_with != facts.fingerprint:
        return True
    interval = feed.fetch.min_interval
    if not (source.error or record.trim_error):
        if record.write_failed or not facts.intact:  # the source did its part, and we did not
            return True
        interval = max(interval, min(max(source.lifetime, source.ttl), _LONGEST_FRESH))
    # Cron starts a little early or late; an hourly interval must not miss an hourly run.
    return waited >= interval - min(60, interval / 50)


def should_trim(record: FeedState, facts: Facts, has_new_body: bool) -> bool:
    is_outdated = facts.force or not facts.intact or _has_expired(record, facts.now)
    return has_new_body or (is_outdated and (bool(facts.stored) or facts.can_remake))


def _has_expired(record: FeedState, now: float) -> bool:
    return record.expires is not None and now > record.expires


def is_alarming(
    feed: FeedConfig, record: FeedState, own_fault: bool, alert_after: float, now: float
) -> bool:
    """Only trouble that may pass by itself is kept quiet: that of a site which has worked."""
    sources = zip(feed.sources, record.sources.values(), strict=True)
    lasting = any(s.error and (is_local(url) or s.gone or not s.digest) for url, s in sources)
    return own_fault or lasting or now - (record.failing_since or now) >= alert_after


def pause_after_429(
    last: Pause | None, retry_after: float | None, answered_some: bool, error: str, now: float
) -> Pause:
    strikes = last.strikes + 1 if last and not answered_some else 1
    seconds = retry_after or min(_FIRST_PAUSE * 2 ** min(strikes - 1, 10), _LONGEST_PAUSE)
    return Pause(now, now + seconds, strikes, error)


def has_stopped(runs: Sequence[float], now: float) -> bool:
    """The job is not told its schedule, so the gaps between its latest runs stand in for it."""
    gaps = sorted(b - a for a, b in pairwise(runs) if b - a >= _SHORTEST_SCHEDULED_GAP)
    allowed = max(3 * gaps[len(gaps) // 2], 3 * _HOUR) if len(gaps) >= 3 else 26 * _HOUR
    return bool(runs) and now - runs[-1] > allowed
