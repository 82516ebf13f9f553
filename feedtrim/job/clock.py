"""Put right what a run under a wrong clock left in a feed's record."""

from dataclasses import replace

from feedtrim.job.records import FeedState, SetBack

_DRIFT = 60
_CLOCK_WAS_UNSET = 10**9  # 2001; a machine with no clock of its own starts in 1970 or 2000
_SIGHTING = "urn:"  # the other keys of `first_seen` hold no reading of the clock


def mended(record: FeedState, has_max_age: bool, now: float) -> FeedState:
    last, seen, set_back = record.last_run, record.first_seen, record.set_back
    sightings = {key: time for key, time in seen.items() if key.startswith(_SIGHTING)}
    if last > now + _DRIFT:
        set_back = set_back or SetBack(last, now, sightings)
        dates = {key: min(time, int(now)) for key, time in sightings.items()}
    elif set_back and now >= set_back.before:
        before, after, original = set_back.before, set_back.after, set_back.first_seen
        if now - last < (before - after) / 2:  # time caught up by itself: going back was right
            return replace(record, set_back=None)
        set_back, dates = None, {key: original.get(key, int(now)) for key in sightings}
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
        set_back=set_back,
    )
