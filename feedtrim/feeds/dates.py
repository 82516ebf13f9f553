"""Dates as publishers write them. feedparser's own rules drop the offset and misread odd ones."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_to_datetime

from feedtrim.feeds.model import Date
from feedtrim.text import lazy_re, lazy_regex

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_DAYS = "mon tue wed thu fri sat sun".split()
_ZONE_HOURS = {
    0: "UTC GMT WET",
    1: "CET MET BST WEST MEZ WAT",
    2: "CEST MEST EET MESZ SAST",
    3: "EEST MSK EAT",
    4: "MSD",
    5: "PKT",
    5.5: "IST",
    7: "WIB ICT",
    8: "HKT SGT AWST PHT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -3: "BRT ART ADT",
    -4: "AST EDT",
    -5: "EST CDT",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
_ZONES = {name: int(hours * 3600) for hours, names in _ZONE_HOURS.items() for name in names.split()}

_RFC_822 = lazy_re(
    rf"(?:({'|'.join(_DAYS)})\s*,\s*)?\d\d?\s+(?:{'|'.join(_MONTHS)})\s+(\d\d|\d{{4}})\s+"
    r"\d\d:\d\d(?::\d\d)?\s+(?:[+-]\d{4}|UT|GMT|Z|[ECMP][SD]T)",
    re.IGNORECASE | re.ASCII,
)
_RFC_3339 = lazy_re(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)", re.ASCII)
_LETTERS = r"[\p{L}\p{M}]+(?:-\p{L}+)?"
_WORD = lazy_regex(_LETTERS)
_LEADING_WORD = lazy_regex(rf"({_LETTERS})[.,\s]+")
_IANA_ZONE = lazy_re(r"\[?\b([A-Z][A-Za-z]+(?:/[A-Z][\w+-]+){1,2})\]?$")
_NUMERIC_DATE = lazy_re(r"\d{4}([./-]) ?\d\d?\1 ?\d|\d([./-]) ?\d\d?\2 ?\d\d")
_DAY_OR_MONTH_FIRST = lazy_re(r"(?<![\d/-])(0?[1-9]|1[012])[/-](0?[1-9]|1[012])[/-]\d")


def read_date(text: str, language: str = "") -> Date | None:
    """The feed's `language` settles a month's name that means two things."""
    if not (text := text.strip()):
        return None
    with suppress(ValueError):
        if _RFC_3339.fullmatch(text):
            return Date(text, _plausible(datetime.fromisoformat(text)), "atom")
        if match := _RFC_822.fullmatch(text):
            when = parsedate_to_datetime(text)
            when = when.replace(tzinfo=when.tzinfo or UTC)  # "-0000" gives no zone
            right_day = not match[1] or match[1].lower() == _DAYS[when.weekday()]
            is_placeholder = match[2].startswith("00") and len(match[2]) == 4  # the year 0001
            return Date(
                text, None if is_placeholder else _plausible(when), "rss" if right_day else None
            )
    with suppress(ValueError, ArithmeticError, LookupError, OSError):  # the last two: no such zone
        return Date(text, _plausible(_loose(text[:100], language)))
    return Date(text, None)


def _loose(text: str, language: str) -> datetime:
    if re.fullmatch(r"\d{10}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if (match := _DAY_OR_MONTH_FIRST.search(text)) and int(match[1]) != int(match[2]):
        raise ValueError("day and month could be either way round")
    if re.search(r"(?<![\d+.:-])000[01](?!\d)", text) or not re.search(r"\d", text):
        raise ValueError("a placeholder for no date")
    zone = _IANA_ZONE.search(text)
    text = _tidied(text[: zone.start()].strip() if zone else text)
    try:
        when = _in_english(text)
    except ValueError:
        when = _in_english(_translated(text, language))
    if when.tzinfo:
        return when
    if not zone:
        return when.replace(tzinfo=UTC)
    from zoneinfo import ZoneInfo

    return when.replace(tzinfo=timezone(ZoneInfo(zone[1]).utcoffset(when) or timedelta()))


def _tidied(text: str) -> str:
    text = re.sub(r"\([^()]*\)?$", "", text).strip()  # JavaScript's name for the zone
    text = re.sub(r"(?<=[ A-Z][+-]\d{4}) [A-Z]{3,4}$", "", text)  # an offset, then its name
    # dateutil takes GMT+2 the POSIX way, as two hours west.
    text = re.sub(r"\b[A-Z]{3,4}\s*(?=[+-]\d\d?(?::?\d\d)?$)|\b(?:GMT|UTC?)(?=[+-]\d)", " ", text)
    text = re.sub(r"(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]", r"\1-\2-\3 ", text)
    text = re.sub(r"(?<=\d\d:\d\d:)60", "59", text)  # a leap second
    return re.sub(r"\s[-–|]\s", " ", text)


def _in_english(text: str) -> datetime:
    from dateutil import parser

    readings = {
        parser.parse(
            text,
            default=datetime(year, 1, 1),
            dayfirst=bool(re.match(r"\D*\d\d?\.\s?\d", text)),
            tzinfos=lambda name, offset: _ZONES.get(name) if offset is None else offset,
        )
        for year in (2000, 2004)
    }
    if len(readings) > 1:
        raise ValueError("no year")
    return readings.pop()


def _translated(text: str, language: str) -> str:
    """With the month in English, and without the weekday and words such as "de" or "Uhr"."""
    from feedtrim.feeds import months

    weekday = ""
    first = _LEADING_WORD.match(text)
    if first and not re.match(r"\d\d?,? \d{4}", text[first.end() :]):  # as in "Mai 3, 2024"
        weekday, text = first[1], text[first.end() :]
    words = [word for word in _WORD.findall(text) if word not in _ZONES]
    english = dict(zip(words, months.in_english(words, weekday, language), strict=True))
    if set(english.values()) <= {"", "am", "pm"} and not _NUMERIC_DATE.search(text):
        raise ValueError("no month")
    text = re.sub(r"(?<=\d)h(?=\d\d)", ":", text)
    text = _WORD.sub(lambda word: f" {english.get(word[0], word[0])} ", text)
    text = re.sub(r"\b([ap]m)\s+([\d:]+)", r"\2 \1", text)
    return re.sub(r"\.(?!\d)|[,،]", " ", text)


def _plausible(when: datetime) -> datetime | None:
    return when if 1000 <= when.year < 9000 else None


def as_rfc_3339(date: Date | None) -> str | None:
    if date and date.valid_in == "atom":
        return date.text
    return date.when.isoformat() if date and date.when else None
