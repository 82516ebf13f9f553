"""Lines that only say who wrote the post or when, as its entry does already."""

from datetime import timedelta

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.text import lazy_re

_BY = lazy_re(r"(?i)\s*(?:(?:by|por|par|von|door|di) |作者[:：])")
_PUBLISHED = lazy_re(r"(?i)^\s*(?:published|posted):")
_NUMBER = lazy_re(r"\d+")
_NAME = lazy_re(r"[^\W\d]{3,}")  # of a day or a month, and not the "th" of "4th"
_LONGEST_BYLINE = 8  # words
_LONGEST_DATE = 32  # characters


def is_credit(line: Line, post: Post) -> bool:
    if line.role is Role.CODE or line.ends_in_colon or has_final_stop(line.text):
        return False
    return _is_date(_PUBLISHED.sub("", line.text), post) or _is_byline(line, post)


def _is_byline(line: Line, post: Post) -> bool:
    """As a heading, it may say which of several writers comes first."""
    if line.role is not Role.PROSE or line.words > _LONGEST_BYLINE or not _BY.match(line.text):
        return False
    return any(author.casefold() in line.text.casefold() for author in post.authors)


def _is_date(text: str, post: Post) -> bool:
    """The day on which it was published, in any time zone, and nothing more."""
    if not post.date or len(text) > _LONGEST_DATE:
        return False
    numbers = sorted(map(int, _NUMBER.findall(text)))
    names = {name[:3].title() for name in _NAME.findall(text)}
    for day in (post.date + timedelta(days=shift) for shift in (-1, 0, 1)):
        weekday, month = day.ctime().split()[:2]  # in English, whatever the locale
        spellings = [
            (set(), sorted((day.day, day.month, day.year))),
            ({month}, [day.day, day.year]),
        ]
        if (names - {weekday}, numbers) in spellings:
            return True
    return False
