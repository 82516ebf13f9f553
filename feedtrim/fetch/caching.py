"""What a reply's headers say about asking again (RFC 9110 and RFC 9111)."""

import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

_LONGEST_RETRY_AFTER = 24 * 3600
_CLOCKS_DIFFER_BY = 60
_VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def validators_in(headers: Mapping[str, str], now: float) -> dict[str, str]:
    found = {ask: headers[name] for name, ask in _VALIDATORS.items() if headers.get(name)}
    return usable(found, min(now, _sent_at(headers, now)))


def usable(validators: Mapping[str, str], now: float) -> dict[str, str]:
    """A date in the future would earn a 304 for every change until then."""
    ahead = (_time(validators.get("If-Modified-Since", "")) or 0) > now + _CLOCKS_DIFFER_BY
    return {
        name: value
        for name, value in validators.items()
        if value.strip() and not (ahead and name == "If-Modified-Since")
    }


def lifetime(headers: Mapping[str, str], now: float) -> float | None:
    """The seconds for which the reply stays fresh, if it says."""
    control = headers.get("Cache-Control", "").lower()
    if re.search(r"\bno-(?:cache|store)\b(?!=)", control):
        return 0
    if max_age := re.search(r'(?<![\w-])max-age="?([0-9]{1,12})', control):
        seconds = float(max_age[1])
    elif "Expires" in headers:
        seconds = (_time(headers["Expires"]) or 0) - _sent_at(headers, now)
    else:
        return None
    age = re.match("[0-9]{1,12}", headers.get("Age", ""))
    return max(0, seconds - (int(age[0]) if age else 0))


def retry_after(headers: Mapping[str, str], now: float) -> float | None:
    value = headers.get("Retry-After", "")
    with suppress(ValueError):
        seconds = date - _sent_at(headers, now) if (date := _time(value)) else float(value)
        return min(seconds, _LONGEST_RETRY_AFTER) if seconds > 0 else None
    return None


def _sent_at(headers: Mapping[str, str], now: float) -> float:
    """A reply's dates are by the server's clock, which may not agree with ours."""
    return _time(headers.get("Date", "")) or now


def _time(text: str) -> float | None:
    with suppress(ValueError, OverflowError):
        return mktime_tz(date) if (date := parsedate_tz(text)) else None
    return None
