"""Put right what a run under a wrong clock left in a feed's record."""

from dataclasses import replace

from feedtrim.job.records import FeedState, SetBack

_DRIFT = 60
_SET_BACKS_KEPT = 8
_LEAP = 32 * 86_400  # longer than any gap between scheduled runs
_CLOCK_WAS_UNSET = 10**9  # 2001; a machine with no clock of its own starts in 1970 or 2000
_SIGHTING = "urn:"  # the other keys of `first_seen` hold no reading of the clock


def mended(record: FeedState, has_max_age: bool, now: float) -> FeedState:
    last, seen, set_backs = record.last_run, record.first_seen, record.set_backs
    sightings = {key: time for key, time in seen.items() if key.startswith(_SIGHTING)}
    if last > now + _DRIFT:
        set_backs = [*set_backs, SetBack(last, now, sightings)][-_SET_BACKS_KEPT:]
        dates = {key: min(time, int(now)) for key, time in sightings.items()}
    elif undone := next((each for each in set_backs if now >= each.before), None):
        set_backs = set_backs[: set_backs.index(undone)]
        before, after, original = undone.before, undone.after, undone.first_seen
        if now - last < (before - after) / 2:  # time caught up by itself: going back was right
            return replace(record, set_backs=set_backs)
        dates = {key: original.get(key, int(now)) for key in sightings}
    elif set_backs and now - last > _LEAP:  # it went from ahead to behind, and is right at last
        earlier = set_backs[-1].first_seen
        dates = {key: int(now) for key, time in sightings.items() if time < _CLOCK_WAS_UNSET}
        dates |= {key: time for key, time in earlier.items() if key in seen and time <= now}
    elif 0 < last < _CLOCK_WAS_UNSET < now:
        dates = {key: int(now) for key, time in sightings.items() if time < _CLOCK_WAS_UNSET}
    else:
        return record
    return replace(
        record,
        first_seen=seen | dates,
        fingerprint=record.fingerprint if seen | dates == seen else "",
        expires=0 if has_max_age else None,
        last_success=record.last_success and min(record.last_success, now),
        last_change=None,
        failing_since=None,
        set_backs=set_backs,
    )
