"""Lines that only say who wrote the post or when, as its entry does already."""

from datetime import timedelta

from feedtrim.markup.lines import Line, Role
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.text import lazy_re

_BY = lazy_re(r"(?i)\s*(?:(?:by|por|par|von|door|di) |作者[:：])")
_NUMBER = lazy_re(r"\d+")
_NAME = lazy_re(r"[^\W\d]{3,}")  # of a day or a month, and not the "th" of "4th"
_LONGEST_BYLINE = 8  # words
_LONGEST_DATE = 32  # characters


def is_credit(line: Line, post: Post) -> bool:
    """A heading that is a name may open an interview or an obituary."""
    if line.role not in (Role.PROSE, Role.HEADING, Role.ITEM) or has_final_stop(line.text):
        return False
    return _is_date(line.text, post) or (line.role is Role.PROSE and _is_byline(line, post))


def _is_byline(line: Line, post: Post) -> bool:
    if line.words > _LONGEST_BYLINE or line.ends_in_colon or not _BY.match(line.text):
        return False
    return any(author.casefold() in line.text.casefold() for author in post.authors)


def _is_date(text: str, post: Post) -> bool:
    """The day on which it was published, in any time zone. With a clock time it is an event's."""
    if not post.date or len(text) > _LONGEST_DATE or ":" in text:
        return False
    numbers, names = sorted(map(int, _NUMBER.findall(text))), len(_NAME.findall(text))
    days = (post.date + timedelta(days=shift) for shift in (-1, 0, 1))
    if len(numbers) == 2:
        return 1 <= names <= 2 and any(numbers == [day.day, day.year] for day in days)
    return not names and any(numbers == sorted((day.day, day.month, day.year)) for day in days)
