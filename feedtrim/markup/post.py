"""What is known about a post from outside its HTML."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from turbohtml import unescape

_TAG = re.compile(r"<[^<>]*>")
# Furniture stands near a post's start or its end.
_HEAD, _TAIL = 30_000, 10_000
_STRETCH = 25
_NO_ACCIDENT = 100  # characters


class Neighbour:
    """Another post of the same feed. Most are never looked at, so nothing is prepared."""

    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def letters(self) -> str:
        html = self.html
        edges = html if len(html) < _HEAD + _TAIL else html[:_HEAD] + html[-_TAIL:]
        return without_spaces(unescape(_TAG.sub("", edges)))


class Post(NamedTuple):
    base_url: str | None = None
    page_url: str = ""  # the post's own page, where a #fragment leads too
    title: str = ""
    neighbours: Sequence[Neighbour] = ()

    def repeats(self, text: str) -> bool:
        """Whether two neighbours have this text, and a third of them if it could be by chance."""
        letters = without_spaces(text)
        needed = 2 if len(letters) > _NO_ACCIDENT else max(2, len(self.neighbours) / 3)
        found, unasked = 0, len(self.neighbours)
        for neighbour in self.neighbours:
            if not found < needed <= found + unasked:
                break
            found += letters in neighbour.letters
            unasked -= 1
        return found >= needed

    def nearly_repeats(self, text: str) -> bool:
        stretches = [text[start : start + _STRETCH] for start in range(0, len(text), _STRETCH)]
        return sum(map(self.repeats, stretches)) > len(stretches) / 2

    def sharers(self, picture: str) -> int:
        """How many neighbours show this picture too. Their address for it may be relative."""
        address = picture.partition("://")[2].partition("/")[2] or picture
        spellings = {address, address.replace("&", "&amp;")}
        return sum(any(s in neighbour.html for s in spellings) for neighbour in self.neighbours)


def without_spaces(text: str) -> str:
    return "".join(text.split())
