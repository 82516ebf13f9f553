"""The lines of a post that are no part of what it has to say."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from feedtrim.markup.lines import Line, Role, link_around
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.tags import HEADINGS

_AD = (
    r"sponsor(?:ed|s)?(?: content| post| link| message)?|advert(?:isement)?|ad|anzeige|werbung|"
    r"publicit[éà]|publicidade?|реклама|广告|広告"
)
_ADVERT = re.compile(
    rf"\W*(?:{_AD})\s?(?:[:：|\])】]|\W*$)|.*[(\[](?:{_AD})[)\]]$|"
    r"\W*(?:(?:this|today.s|the)\b[^.!?]{1,60}? (?:is|was|are) )?"
    r"(?:sponsored by|brought to you by|presented by|(?:a )?(?:word|message) from our sponsor)",
    re.IGNORECASE,
)
_DATELINE = re.compile(
    r"\W*(?:(?:originally |first )?(?:posted|published) (?:on|at|in|by)\b.{0,80}[\d/]\W*|"
    r"(?:(?:estimated )?reading time\W+\d+ min\w*|\d+ min(?:ute)?s? read)\W*)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"[^:：.!?]{1,25}(?::\s|：)[^.!?]*$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_TITLE_WITHIN = 3  # lines, as a date or a caption may come first
_LONGEST_ADVERT = 200  # words
_SHORTEST_HABIT = 6  # words; without a link, anything shorter is a label or a greeting
_LEAST_CONTENT = 8  # words


def furniture(lines: Sequence[Line], post: Post) -> set[Line]:
    found = {*repeated_title(lines, post.title), *_adverts(lines)}
    found.update(line for line in lines[:_TITLE_WITHIN] if _DATELINE.fullmatch(line.text))
    if len(post.neighbours) > 1:
        found.update(_habits(lines, post))
    found.update(_left_with_nothing_under(lines, found))
    return found


def leaves_content(lines: Sequence[Line], found: set[Line]) -> bool:
    kept = (line for line in lines if line not in found and line.role is not Role.CAPTION)
    return sum(line.words for line in kept) >= _LEAST_CONTENT


def repeated_title(lines: Sequence[Line], title: str) -> Iterator[Line]:
    for line in lines[:_TITLE_WITHIN] if title else ():
        if abs(len(line.text) - len(title)) < 12 and _letters(line.text) == _letters(title):
            yield line
        elif line.words > _LEAST_CONTENT and line.role is not Role.CAPTION:
            return


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold() or text


def _adverts(lines: Sequence[Line]) -> Iterator[Line]:
    """A labelled line, and under a labelled heading its whole section."""
    section: list[Line] = []
    for line in lines:
        if line.role is Role.HEADING:
            yield from section
            section = []
        if line.role is not Role.CODE and _ADVERT.match(line.text, 0, 200):
            yield line
            section = [line] if line.role is Role.HEADING else section
        elif section:
            section.append(line)
            if sum(member.words for member in section) > _LONGEST_ADVERT:
                yield section[1]  # no heading ends it, so the post must go on under this one
                section = []
    yield from section[:2]


def _habits(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """What the feed's posts repeat, bar the parts of a template that they fill in."""
    runs = [
        (repeated, list(run))
        for repeated, run in groupby(
            lines, lambda line: _may_be_habit(line) and post.repeats(line.text)
        )
    ]
    for position, (repeated, run) in enumerate(runs):
        if not repeated:
            continue
        is_last = position == len(runs) - 1
        while run and not is_last and _introduces(run[-1]):
            run.pop()
        if position == 0 or is_last:
            is_furniture = any(_has_link(line) or _is_wordy(line) for line in run)
        else:  # amid the post's own lines, only an appeal is more than a part of the template
            is_furniture = any(_has_link(line) and _is_wordy(line) for line in run)
        if is_furniture:
            yield from run


def _may_be_habit(line: Line) -> bool:
    is_datum = line.words < _SHORTEST_HABIT and line.role is Role.CELL and not _has_link(line)
    return line.role not in (Role.CODE, Role.CAPTION) and not is_datum and len(line.text) > 2


def _is_wordy(line: Line) -> bool:
    return line.words >= _SHORTEST_HABIT and not _FIELD.match(line.text)


def _introduces(line: Line) -> bool:
    is_label = line.words < _SHORTEST_HABIT and not (_has_link(line) or has_final_stop(line.text))
    return line.role is Role.HEADING or line.text.endswith((":", "：")) or is_label


def _has_link(line: Line) -> bool:
    return "://" in line.text or any(map(link_around, line.runs))


def _left_with_nothing_under(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    heading, emptied = None, False
    for line in lines:
        if line in found:
            emptied = True
            continue
        if heading and line.role is Role.HEADING and (emptied or _is_sibling(heading, line)):
            yield heading
        heading, emptied = line if line.role is Role.HEADING else None, False
    if heading and emptied:
        yield heading


def _is_sibling(heading: Line, other: Line) -> bool:
    """Two short headings of one rank in a row: what stood under the first is not shown."""
    first, second = heading.holder, other.holder
    same_rank = first and second and first is not second and first.tag == second.tag in HEADINGS
    return bool(same_rank) and heading.words < _SHORTEST_HABIT
