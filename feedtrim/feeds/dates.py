"""Dates as publishers write them. feedparser's own rules drop the offset and misread odd ones."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from dateutil import parser

from feedtrim.feeds.model import Date

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_DAYS = "mon tue wed thu fri sat sun".split()
_ZONE_HOURS = {
    0: "UTC WET",
    1: "CET BST WEST MEZ WAT",
    2: "CEST EET MESZ SAST",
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
# How months start in Dutch, French, German, Italian, Portuguese and Spanish.
_FOREIGN_MONTHS = (
    "jan|ene|gen feb|f[eé]v m[aä]r|mrt|mrz a[pbv]r ma[iyg]|mei jun|juin|giu jul|juil|lug "
    "aug|ago|ao[uû] se[pt] o[cktu]t nov d[eéi][cz]"
).split()

_RFC_822 = re.compile(
    rf"(?:({'|'.join(_DAYS)})\s*,\s*)?\d\d?\s+(?:{'|'.join(_MONTHS)})\s+(\d\d|\d{{4}})\s+"
    r"\d\d:\d\d(?::\d\d)?\s+(?:[+-]\d{4}|UT|GMT|Z|[ECMP][SD]T)",
    re.IGNORECASE | re.ASCII,
)
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)", re.ASCII)
_DAY_MONTH_YEAR = re.compile(r"(\d\d?)\.?\s+(?:de )?([^\W\d]+)\.?,?\s+(?:de )?(\d{4}.*)")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d/-])(0?[1-9]|1[012])[/-](0?[1-9]|1[012])[/-]\d")


def read_date(text: str) -> Date | None:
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
    with suppress(ValueError, OverflowError, ArithmeticError):
        return Date(text, _plausible(_loose(text[:100])))
    return Date(text, None)


def _loose(text: str) -> datetime:
    if re.fullmatch(r"\d{10}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if (match := _DAY_OR_MONTH_FIRST.search(text)) and int(match[1]) != int(match[2]):
        raise ValueError("day and month could be either way round")
    if match := _DAY_MONTH_YEAR.search(text):
        for month, starts in zip(_MONTHS, _FOREIGN_MONTHS, strict=True):
            if re.match(starts, match[2], re.IGNORECASE):
                text = f"{match[1]} {month} {match[3]}"
    # dateutil takes GMT+2 the POSIX way, as two hours west.
    text = re.sub(r"\b[A-Z]{3,4}\s*(?=[+-]\d{1,2}(?::?\d\d)?$)|\([^()]*\)$", " ", text)
    text = re.sub(r"(?<= [+-]\d{4}) [A-Z]{3,4}$", "", text)  # an offset, then its name
    text = re.sub(r"(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]", r"\1-\2-\3 ", text)
    if re.search(r"(?<![\d+.:-])000[01](?!\d)", text):
        raise ValueError("a placeholder for no date")
    readings = {
        parser.parse(
            text,
            default=datetime(year, 1, 1),
            dayfirst=bool(re.match(r"\d\d?\.\d", text)),
            tzinfos=lambda name, offset: _ZONES.get(name, 0) if offset is None else offset,
        )
        for year in (2000, 2004)
    }
    if len(readings) > 1:
        raise ValueError("no year")
    return readings.pop()


def _plausible(when: datetime) -> datetime | None:
    return when if 1000 <= when.year < 9000 else None


def as_rfc_3339(date: Date | None) -> str | None:
    if date and date.valid_in == "atom":
        return date.text
    return date.when.isoformat() if date and date.when else None
