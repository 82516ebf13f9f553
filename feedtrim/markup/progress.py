"""How far an excerpt has got by each line, and whether that line is a good one to stop in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from feedtrim.markup.lines import Line, Role, is_field, link_around
from feedtrim.markup.sentences import has_final_stop
from feedtrim.text import lazy_re

_TIMESTAMP = lazy_re(r"\W{0,3}\d{1,2}:\d\d(?::\d\d)?\b(?!\s?[aApP]\.?[mM])")
_SYNOPSIS = 0.3  # times the target; with this much said, a list of pointers adds nothing
_NAME = 4  # words
_LONGEST_FIELD = 8


class Step(NamedTuple):
    """A line, with the words that come before it."""

    line: Line
    following: Line | None
    words: float
    idle: float  # those that only point or label
    notes: float  # those of notes
    is_pointer: bool
    is_idle: bool  # as the text has had its say
    in_section: float | None  # None until a heading has parted it from earlier text
    follows_colon: bool
    opens_list: bool
    lines: int
    headings: int  # bar one that opens the post


def steps(lines: Sequence[Line], target: int, farthest: float) -> Iterator[Step]:
    words = idle = notes = prose = 0.0
    section_start: float | None = None
    has_paragraph, headings = False, 0
    for position, line in enumerate(lines):
        if words > farthest:
            return
        previous = lines[position - 1] if position else line
        following = lines[position + 1] if position + 1 < len(lines) else None
        follows_colon = position > 0 and previous.ends_in_colon
        if _opens_section(previous, line):
            headings += position > 1
            section_start = words if prose else None
        has_paragraph |= line.role is Role.PROSE
        has_synopsis = has_paragraph and prose >= _SYNOPSIS * target
        is_pointer = _is_pointer(line)
        is_idle = has_synopsis and (line.role is Role.HEADING or is_pointer)
        in_section = None if section_start is None else words - section_start
        yield Step(
            line,
            following,
            words,
            idle,
            notes,
            is_pointer,
            is_idle,
            in_section,
            follows_colon,
            line.role is Role.ITEM and previous.role is Role.PROSE,
            position,
            headings,
        )
        words += line.words
        notes += line.words * line.is_note
        if is_idle:
            idle += line.words
        elif line.role is not Role.HEADING and not is_pointer:
            prose += line.words


def _opens_section(line: Line, following: Line) -> bool:
    is_numbered = (
        line.role is Role.ITEM
        and line.words <= _NAME
        and following.role is Role.PROSE
        and not line.holder
    )
    return line.role is Role.HEADING or is_numbered


def _is_pointer(line: Line) -> bool:
    """A link, a chapter, a name or a field, as opposed to something said."""
    text = line.text
    if line.role is Role.CODE:
        return False
    if _TIMESTAMP.match(text) or line.is_all_links:
        return True
    is_sentence = has_final_stop(text)
    if is_sentence and line.words > _LONGEST_FIELD:
        return False
    is_label = line.words <= _NAME or (line.words <= _LONGEST_FIELD and is_field(line))
    if is_label and not is_sentence:
        return True
    pointing = sum(len(run.text) for run in line.runs if link_around(run))
    pointing = max(pointing, sum(len(word) for word in text.split() if "://" in word))
    return pointing > 0.6 * len(text)
