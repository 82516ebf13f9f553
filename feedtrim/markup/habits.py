"""What a feed's posts repeat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from feedtrim.markup.lines import Line, Role, is_field, is_set_in
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import breaks_off, has_final_stop
from feedtrim.markup.tags import SET_APART
from feedtrim.text import lazy_re

_UP_TO_A_VALUE = lazy_re(r"[^\d:：]{3,40}(?=[\d:：])")
_HOST_NOTICE = lazy_re(r"your ad choices|\.\w+/(?:privacy|listener) for [\w -]*information")
_FRAGMENT = lazy_re(r"#[^/!]")  # and no route of a web app
_VERSION = lazy_re(r"\d\.\d")
_RELEASE = lazy_re(
    r"(?i)\b(?:this(?: is an? [\w-]+)?|new|newest|latest) (?:release|update|version)\b"
)
_FIRST_FIELDS = 3  # lines
_SHORTEST_HABIT = 6  # words; without a link, anything shorter is a label or a greeting
_LONGEST_FIELD = 8
_LONGEST_NOTICE = 20
_LONGEST_LEAD_IN = 30


def habits(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """What the feed's posts repeat, bar the parts of a template that they fill in."""
    recurring = set(_recurring(lines, post))
    runs = [(repeated, list(run)) for repeated, run in groupby(lines, recurring.__contains__)]
    said = 0.0  # words of the post's own so far
    for position, (repeated, run) in enumerate(runs):
        if not repeated:
            said += sum(line.words for line in run if line.role is Role.PROSE)
            continue
        is_last = position == len(runs) - 1
        while run and not is_last and _introduces(run[-1]):
            run.pop()
        following = None if is_last else runs[position + 1][1][0]
        if position and _leads_to_the_rest(runs[position - 1][1][-1], run):
            run.pop(0)
        if run and following and following.role is run[-1].role is Role.ITEM:
            continue  # a part of this post's list
        is_at_edge = position == 0 or is_last
        if is_at_edge and not (_is_template(runs, post) or _is_filled_in(run, following)):
            is_furniture = any(line.has_link or _is_wordy(line) for line in run)
        else:  # amid the post's own lines, only an appeal is more than a part of the template
            is_furniture = any(line.has_link and _is_wordy(line) for line in run) or (
                said > _LONGEST_FIELD and any("://" in line.text for line in run)
            )
        if is_furniture:
            yield from (line for line in run if position or not _announces_release(line, post))


def host_notices(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """The line about privacy or adverts that a podcast's host puts under every episode."""
    for line in lines:
        is_notice = line.words <= _LONGEST_NOTICE and _HOST_NOTICE.search(line.text)
        if is_notice and post.repeats(line.text):
            yield line


def _announces_release(line: Line, post: Post) -> bool:
    """Release notes open alike, yet "This release fixes a hole" is news each time."""
    is_brief = line.words <= _LONGEST_NOTICE
    return bool(is_brief and _VERSION.search(post.title) and _RELEASE.search(line.text))


def _leads_to_the_rest(teaser: Line, run: Sequence[Line]) -> bool:
    is_link = bool(run) and 1 < run[0].words <= _LONGEST_FIELD and len(set(run[0].addresses)) == 1
    return is_link and breaks_off(teaser.text)


def _is_template(runs: Sequence[tuple[bool, list[Line]]], post: Post) -> bool:
    """Whether its first own lines are short, begin as its neighbours' do, and hold a value."""
    own = [line for repeated, run in runs if not repeated for line in run][:_FIRST_FIELDS]
    starts = (_UP_TO_A_VALUE.match(line.text) for line in own if line.words <= _LONGEST_FIELD)
    return sum(start is not None and post.repeats(start[0]) for start in starts) > 1


def _is_filled_in(run: Sequence[Line], following: Line | None) -> bool:
    """Values that a form offers: under its headings, or among its fields."""
    if not run or not following or any(line.has_link for line in run):
        return False
    if run[0].role is Role.HEADING:
        return all(x.words <= _LONGEST_FIELD and not has_final_stop(x.text) for x in run)
    is_brief = all(line.words <= _LONGEST_NOTICE for line in run)
    return is_brief and is_field(run[0]) and is_field(following)


def _recurring(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """A line of a letter or two is in every post, so it is judged with the line before it."""
    before = ""
    for line in lines:
        if len(line.text) > 2:
            recurs = _recurs(line, post)
        else:
            recurs = bool(before) and line.role is Role.ITEM and post.repeats(before + line.text)
        before = line.text if recurs else ""
        if recurs:
            yield line


def _recurs(line: Line, post: Post) -> bool:
    is_datum = line.words < _SHORTEST_HABIT and line.role is Role.CELL and not line.has_link
    if line.role in (Role.CODE, Role.CAPTION) or is_datum:
        return False
    # A standing notice may hold a date. So does a template, but that is not set apart.
    is_notice = line.words >= 3 * _SHORTEST_HABIT and line.has_link and is_set_in(line, SET_APART)
    return post.repeats(line.text) or (is_notice and post.nearly_repeats(line.text))


def _is_wordy(line: Line) -> bool:
    return line.words >= _SHORTEST_HABIT and not is_field(line)


def _introduces(line: Line) -> bool:
    is_label = line.words < _SHORTEST_HABIT and not (line.has_link or has_final_stop(line.text))
    is_heading = line.role is Role.HEADING and (not line.has_link or _is_anchor(line))
    return is_heading or (line.ends_in_colon and line.words <= _LONGEST_LEAD_IN) or is_label


def _is_anchor(heading: Line) -> bool:
    return bool(heading.addresses) and all(map(_FRAGMENT.search, heading.addresses))
