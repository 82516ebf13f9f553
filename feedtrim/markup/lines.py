"""A draft's text as the lines that a reader sees, each with the part that it plays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from feedtrim.markup import tags
from feedtrim.markup.draft import Draft, Place, Run
from feedtrim.markup.sentences import BLOCK_END, has_final_stop
from feedtrim.markup.stack import Element
from feedtrim.markup.units import weigh
from feedtrim.markup.visibility import is_caption
from feedtrim.text import lazy_re


class Role(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    CELL = auto()
    CODE = auto()
    CAPTION = auto()


_ROLES = dict.fromkeys(tags.HEADINGS | {"dt", "summary", "caption"}, Role.HEADING)
_ROLES |= {"li": Role.ITEM, "td": Role.CELL, "th": Role.CELL, "pre": Role.CODE}
_BOLD = tags.names("b strong u")
_ASIDE = tags.names("center cite em i small sub sup")
_CREDIT = lazy_re(
    r"\W*(?:(?:photo(?:graph)?|image|picture|illustration|foto|bild)s?(?: credits?)?"
    r"(?: by| via| courtesy| from|\s?:)|credits?:|source:|©|fig(?:ure|\.) ?\d+[.:] )",
    re.IGNORECASE,
)
_PICTURE = "(?:figure|picture|image|photo|screenshot|chart|graph|diagram|map)"
_PICTURE_BELOW = lazy_re(rf"\b(?:following {_PICTURE}|(?:{_PICTURE}|pictured|shown) below)\b")
_ADDRESS = lazy_re(r"[:.](?://|(?<=www\.)|(?:com|org|net)\b)")
_FIELD = lazy_re(r"[^:：.!?]{1,25}(?::\s|：)(?:[^.!?]|\.\d)*$")
_LETTER = lazy_re(r"[^\W\d_]")
_WORD = lazy_re(r"[^\W_]")
_CENTRED = lazy_re(r"text-align:\s*center")
_BULLET = lazy_re(r"\s*(?:[-*•·–—▪●・]|\d{1,2}[.)])\s|\s*（?\d{1,2}[）、]")
_ORNAMENTED = lazy_re(r"#|\s*(?:([*=~_—━★-])\1+\s*\w.{0,60}\1\1|【[^】]{1,20}】|▼.{1,25})$")
_LONGEST_CAPTION = 60  # words; a longer one is the post, in a box with an unlucky name
_FULL_LINE = 50  # characters
_LONGEST_LABEL = 25
_LONGEST_HEADING = 14
_MOST_STACKED = 3  # headings


@dataclass(slots=True, eq=False)
class Line:
    """A block, or the part of one between two line breaks. A code block is one line."""

    start: int
    text: str
    words: float
    runs: list[Run]
    ends_block: bool
    role: Role = Role.PROSE
    holder: Element | None = None  # the element that gives it that role
    follows_picture: bool = False  # known only of a short line
    follows_lost_picture: bool = False  # one past max_images
    is_note: bool = False  # it comes ahead of the post itself
    picture_after: Place | None = None  # known only of one that introduces it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def ends_in_colon(self) -> bool:
        return self.text[-1] in ":："

    @property
    def has_words(self) -> bool:
        return _WORD.search(self.text) is not None

    @property
    def has_link(self) -> bool:
        return any(map(link_around, self.runs)) or _ADDRESS.search(self.text) is not None

    @property
    def is_all_links(self) -> bool:
        others = (run.text for run in self.runs if not link_around(run))
        return not any(map(_LETTER.search, others)) and bool(self.addresses)

    @property
    def addresses(self) -> list[str]:
        return [link.attrs["href"] for link in map(link_around, self.runs) if link]

    def parted(self, length: int) -> tuple["Line", "Line"]:
        """Its first `length` characters and the rest. A run that they share is in both."""
        head, rest, at = self.text[:length], self.text[length:], self.start + length
        before = [run for run in self.runs if run.offset < at]
        after = [run for run in self.runs if run.offset + len(run.text) > at]
        return (
            replace(self, text=head, words=weigh(head), runs=before, ends_block=False),
            replace(self, start=at, text=rest, words=weigh(rest), runs=after),
        )


def lines_of(draft: Draft, text: str) -> list[Line]:
    found: list[Line] = []
    start = 0
    for block in text.split(BLOCK_END):
        whole = _line(draft, start, block, True) if block else None
        if whole and "\n" in whole.text and whole.role is not Role.CODE:
            parts = (_line(draft, *part) for part in _broken(start, block))
            found += filter(None, parts)
        elif whole:
            found.append(whole)
        start += len(block) + 1
    _unmark_bold_text(found)
    return found


def _unmark_bold_text(lines: Sequence[Line]) -> None:
    """Line after line in bold is verse or a notice, and no stack of headings."""
    for is_bold, run in groupby(lines, lambda line: line.role is Role.HEADING and not line.holder):
        if is_bold and len(bold := list(run)) > _MOST_STACKED:
            for line in bold:
                line.role = Role.PROSE


def _broken(start: int, block: str) -> Iterator[tuple[int, str, bool]]:
    """A break before a small letter only wraps a sentence, as do those like it that follow."""
    first, *others = block.rstrip().split("\n")
    wrapped = 0  # the length of the last line, if it was joined to the one before
    for other in others:
        goes_on = other.lstrip()[:1].islower() or (wrapped > _FULL_LINE and first[-1].islower())
        wrapped = 0
        if goes_on and not has_final_stop(first) and "://" not in other[:9]:
            wrapped = len(other)
            first += "\n" + other
        else:
            yield start, first, False
            start, first = start + len(first) + 1, other
    yield start, first, True


def _line(draft: Draft, start: int, text: str, ends_block: bool) -> Line | None:
    text = text.rstrip()
    if not (runs := draft.runs_between(start, start + len(text))):
        return None
    line = Line(start, text, weigh(text), runs, ends_block)
    for element in runs[0].element.lineage():
        if is_caption(element.tag, element.attrs) and line.words <= _LONGEST_CAPTION:
            if element in runs[-1].element.lineage():
                line.role, line.holder = Role.CAPTION, element
                return line
        elif element.tag in _ROLES and not line.holder:
            line.role, line.holder = _ROLES[element.tag], element
    if line.role is Role.HEADING and line.words > _LONGEST_HEADING and text[-1] in ".。!！":
        line.role = Role.PROSE  # a standfirst
    if line.ends_in_colon or (draft.pictures and _points_at_picture(text)):
        line.picture_after = draft.picture_after(runs[-1])
    if line.role is Role.PROSE and line.words > _LONGEST_LABEL and _BULLET.match(text):
        line.role = Role.ITEM
    if line.role in (Role.PROSE, Role.CELL) and line.words <= _LONGEST_LABEL:
        line.role = _role_by_looks(line, draft) or line.role
    return line


def _points_at_picture(text: str) -> bool:
    may_point = ("below" in text or "following" in text) and has_final_stop(text)
    return may_point and _PICTURE_BELOW.search(text) is not None


def _role_by_looks(line: Line, draft: Draft) -> Role | None:
    """Many editors have no button for a caption, a heading or a list."""
    line.follows_picture = bool(draft.pictures) and draft.follows_picture(line.runs[0])
    line.follows_lost_picture = draft.follows_lost_picture(line.runs[0])
    if line.follows_picture and (
        line.role is Role.CELL
        or _CREDIT.match(line.text)
        or is_set_in(line, _ASIDE)
        or any(map(_is_centred, line.runs[0].element.lineage()[:3]))
    ):
        return Role.CAPTION
    if line.role is Role.CELL:
        return None
    is_heading = _ORNAMENTED.match(line.text) or is_set_in(line, _BOLD)
    is_sentence = has_final_stop(line.text) and not (
        line.text[-1] == "?" and line.words <= _LONGEST_HEADING
    )
    if is_heading and not is_sentence:
        return Role.HEADING
    return Role.ITEM if _BULLET.match(line.text) else None


def _is_centred(element: Element) -> bool:
    attrs = element.attrs
    return attrs.get("align") == "center" or _CENTRED.search(attrs.get("style", "")) is not None


def is_field(line: Line) -> bool:
    """A name and its value, such as "Wind: west"."""
    return _FIELD.match(line.text) is not None


def is_set_in(line: Line, styles: frozenset[str]) -> bool:
    for run in [run for run in line.runs if len(run.text) > 2] or line.runs:
        if not run.element.within(styles):
            return False
    return True


def link_around(run: Run) -> Element | None:
    link = run.element.within(("a",))
    return link if link and link.end_tag else None
