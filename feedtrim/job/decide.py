"""What to request, whether to trim, and whether to raise the alarm. No disk, network or clock."""

from collections.abc import Mapping

from feedtrim.config.load import FeedConfig
from feedtrim.fetch.source import is_local
from feedtrim.job.state import FeedState


def is_current(record: FeedState, fingerprint: str, output_digest: str | None, now: float) -> bool:
    """Whether the output would stand if the sources sent what they sent last time."""
    intact = (record.fingerprint, record.output_digest) == (fingerprint, output_digest)
    return intact and (record.expires is None or now <= record.expires)


def requests(
    feed: FeedConfig, record: FeedState, fingerprint: str, current: bool, now: float, force: bool
) -> dict[int, Mapping[str, str]]:
    """The validators to send, for the position of each source that may be asked now."""
    write_failed = record.error and not any(s.error for s in record.sources.values())
    # Cron starts a little early or late; an hourly interval must not miss an hourly run.
    interval = feed.fetch.min_interval - min(60, feed.fetch.min_interval / 50)
    chosen = {}
    for position, source in enumerate(record.sources.values()):
        held = source.gone or source.checked <= now < source.not_before
        too_soon = 0 <= now - source.checked < interval and source.asked_with == fingerprint
        output_owed = not source.error and (not current or write_failed)
        if force or (not held and (output_owed or not too_soon)):
            chosen[position] = source.validators if current else {}
    return chosen


def should_trim(feed: FeedConfig, current: bool, has_new_body: bool) -> bool:
    return has_new_body or (feed.merged and not current)  # a merge keeps its sources' bodies


def is_alarming(
    feed: FeedConfig, record: FeedState, had_output: bool, alert_after: float, now: float
) -> bool:
    """A local file does not mend itself, and its failure should fail the site's build."""
    failing = (url for url, s in zip(feed.sources, record.sources.values(), strict=True) if s.error)
    local = all(map(is_local, feed.sources)) or any(map(is_local, failing))
    return local or not had_output or not 0 <= now - (record.failing_since or now) < alert_after
