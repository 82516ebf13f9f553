"""What is known about a post from outside its HTML."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from turbohtml import parse_fragment

from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.units import weigh
from feedtrim.markup.urls import host_and_path
from feedtrim.text import lazy_re, lazy_regex

# In characters of text. Furniture stands near a post's start or its end.
_HEAD, _TAIL = 3000, 2500
_MOST_PARSED = 40_000  # characters of HTML at each end
_SAMPLE = 1000
_STRETCH = 25
_NO_ACCIDENT = 120
_MANY_WORDS = 20  # as long a text, in a script that has no spaces
_SHORTEST_CLIPPED = 150
_LONGEST_BLURB = 250  # letters; shorter ones are often alike in length, and lack their last stop
_FEWEST_CLIPPED = 5  # neighbours
_FILE_WITH_QUERY = lazy_re(r"[^?]*\.(?:png|gif|jpe?g|webp)\?")
_MID_SENTENCE = lazy_regex(r"(?r)\b\p{Ll}+ \p{L}+|\s\p{Ll}+,?")
_FULL_STOP = lazy_re(r"\.\s")
_PLAIN_WORDS = lazy_re(r"\w[\w ]{10,23}")


class Body:
    """A post's HTML, read at most once however many other posts are compared with it."""

    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def text(self) -> str:
        """Roughly: hidden text is in it, and blocks may run together."""
        if "<" not in self.html and "&" not in self.html:
            return self.html
        # The parser takes quadratic time over deep nesting, so a huge post loses its middle.
        return parse_fragment(
            self.html[:_MOST_PARSED] + self.html[_MOST_PARSED:][-_MOST_PARSED:]
        ).text

    @cached_property
    def edges(self) -> str:
        text = self.text
        return (text[:_HEAD] + text[max(_HEAD, len(text) - _TAIL) :]).replace("\n", " ")

    @cached_property
    def letters(self) -> str:
        return "".join(self.edges.split())

    @cached_property
    def words(self) -> int:
        """An estimate from the start of its text, for reports."""
        samples = max(1, len(self.text) / _SAMPLE) * max(1, len(self.html) / (2 * _MOST_PARSED))
        return round(weigh(self.text[:_SAMPLE]) * samples)


class Post(NamedTuple):
    base_url: str | None = None
    page_url: str = ""  # the post's own page, where a #fragment leads too
    title: str = ""
    neighbours: Sequence[Body] = ()  # other posts of the same feed
    authors: Sequence[str] = ()
    date: datetime | None = None
    describes_video: bool = False

    def repeats(self, text: str) -> bool:
        """Whether two neighbours have this text, and a third of them if it could be by chance."""
        is_long = len(text) > _NO_ACCIDENT or (
            not text.isascii() and weigh(text) - text.count(" ") > _MANY_WORDS
        )
        return self.is_in_neighbours(text, 2 if is_long else max(2, len(self.neighbours) / 3))

    def is_in_neighbours(self, text: str, needed: float) -> bool:
        suspects = self.neighbours
        if words := _PLAIN_WORDS.search(text):  # a quick look, which clears most neighbours
            start = words[0].rstrip()
            suspects = [neighbour for neighbour in suspects if start in neighbour.edges]
        if len(suspects) < needed:
            return False
        letters = "".join(text.split())
        return sum(letters in neighbour.letters for neighbour in suspects) >= needed

    def has_twin(self, text: str) -> bool:
        """Whether a neighbour has this text as all of an element."""
        return any(f">{text.strip()}<" in neighbour.html for neighbour in self.neighbours)

    def is_clipped(self, text: str) -> bool:
        """Whether the publisher breaks off its posts at this one's length, with no sign of it."""
        if len(text) < _SHORTEST_CLIPPED or has_final_stop(text) or not _FULL_STOP.search(text):
            return False
        letters, words = len("".join(text.split())), len(text.split())
        short = [n for n in self.neighbours if len(n.html) < 2 * len(text)]
        kin = []
        if _MID_SENTENCE.match(text):
            kin.append([n for n in short if abs(len(n.letters) - letters) < letters / 25])
            kin.append([n for n in short if len(n.html.replace("<br>", " ").split()) == words])
        may_be_alike = letters > _LONGEST_BLURB and len(short) == len(self.neighbours)
        if may_be_alike and all(abs(len(n.letters) - letters) < letters / 7 for n in short):
            kin.append([n for n in short if _MID_SENTENCE.match(n.text)])
        is_habit = any(_endings(posts) >= _FEWEST_CLIPPED for posts in kin)
        return is_habit and not self.nearly_repeats(text)

    def nearly_repeats(self, text: str) -> bool:
        stretches = [text[start : start + _STRETCH] for start in range(0, len(text), _STRETCH)]
        return sum(map(self.repeats, stretches)) > len(stretches) / 2

    def sharers(self, picture: str) -> int:
        """How many neighbours show this picture too. Their address for it may be relative."""
        host, path = host_and_path(picture)
        path = path if host else picture.removeprefix("/")
        name = path.partition("&")[0]
        if file := _FILE_WITH_QUERY.match(path):  # its query only counts views, or scales it
            return sum(f"/{file[0]}" in neighbour.html for neighbour in self.neighbours)
        address = f"/{path}" if host else picture
        paths = {address, address.replace("&", "&amp;")}
        spellings = [
            f"{start}{each}{quote}"
            for each in paths
            for quote in "\"'"
            for start in (quote, host or quote)
        ]
        suspects = (neighbour.html for neighbour in self.neighbours if name in neighbour.html)
        return sum(any(spelling in html for spelling in spellings) for html in suspects)


def _endings(posts: Sequence[Body]) -> int:
    """Templates end alike, or in a number or a name. Clipped texts each end in their own way."""
    return len({post.letters[-_STRETCH // 2 :] for post in posts if post.letters[-1:].isalpha()})
