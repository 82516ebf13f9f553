"""The lines of a post that are no part of what it has to say."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from feedtrim.markup import labels
from feedtrim.markup.lines import Line, Role, is_set_in
from feedtrim.markup.post import Post
from feedtrim.markup.sentences import has_final_stop
from feedtrim.markup.tags import HEADINGS, names
from feedtrim.text import lazy_re

_FIELD = lazy_re(r"[^:：.!?]{1,25}(?::\s|：)[^.!?]*$")
_UP_TO_A_VALUE = lazy_re(r"[^\d:：]{3,40}(?=[\d:：])")
_NOT_LETTERS = lazy_re(r"[\W_]+")
_SET_APART = names("aside blockquote em i small")
_TITLE_WITHIN = 3  # lines, as a date or a caption may come first
_SHORTEST_HABIT = 6  # words; without a link, anything shorter is a label or a greeting
_LEAST_CONTENT = 8  # words


def furniture(lines: Sequence[Line], post: Post) -> set[Line]:
    found = {*repeated_title(lines, post.title), *labels.adverts(lines), *labels.contents(lines)}
    if any("://" in line.text for line in lines):
        found.update(labels.address_lists(lines))
    if len(post.neighbours) > 1:
        found.update(_habits(lines, post))
    found.update(labels.preamble(lines, found))
    if found:
        found.update(_stranded(lines, found))
        found.update([*_addresses_ahead(lines, found)])
        found.update([*_past_the_sign_off(lines, found)])
    found.update(_left_with_nothing_under(lines, found))
    return found


def leaves_content(lines: Sequence[Line], found: set[Line]) -> bool:
    kept = (line for line in lines if line not in found and line.role is not Role.CAPTION)
    return sum(line.words for line in kept) >= _LEAST_CONTENT


def repeated_title(lines: Sequence[Line], title: str) -> Iterator[Line]:
    """A heading may add a little to the title, such as the name of a series."""
    for line in lines[:_TITLE_WITHIN] if title else ():
        if line.role is Role.CODE or (line.role is Role.ITEM and line is not lines[0]):
            return
        if is_title(line.text, title) or _is_title_and_more(line, title):
            yield line
        elif line.role is Role.HEADING:
            shorter, longer = sorted((_words(line.text), _words(title)), key=len)
            if len(shorter & longer) >= max(3, 0.9 * len(shorter), 0.4 * len(longer)):
                yield line
        elif line.words > _LEAST_CONTENT and line.role is not Role.CAPTION:
            return


def is_title(text: str, title: str) -> bool:
    return abs(len(text) - len(title)) < 12 and _letters(text) == _letters(title)


def _is_title_and_more(line: Line, title: str) -> bool:
    """A line of its own with a number, a show's name or an author's added to the title."""
    is_near = 10 < len(title) < len(line.text) < 2 * len(title) and not has_final_stop(line.text)
    return is_near and _letters(title) in _letters(line.text)


def _words(text: str) -> set[str]:
    return set(_NOT_LETTERS.sub(" ", text).casefold().split())


def _letters(text: str) -> str:
    letters = _NOT_LETTERS.sub("", text).casefold()
    return letters if len(letters) > 3 else text.strip().casefold()  # -5 is not +5


def _habits(lines: Sequence[Line], post: Post) -> Iterator[Line]:
    """What the feed's posts repeat, bar the parts of a template that they fill in."""
    runs = [(repeated, list(run)) for repeated, run in groupby(lines, lambda x: _recurs(x, post))]
    said = 0.0  # words of the post's own so far
    for position, (repeated, run) in enumerate(runs):
        if not repeated:
            said += sum(line.words for line in run if line.role is Role.PROSE)
            continue
        is_last = position == len(runs) - 1
        while run and not is_last and _introduces(run[-1]):
            run.pop()
        following = None if is_last else runs[position + 1][1][0]
        if run and following and following.role is run[-1].role is Role.ITEM:
            continue  # a part of this post's list
        if (position == 0 or is_last) and not _is_template(runs, post):
            is_furniture = any(line.has_link or _is_wordy(line) for line in run)
        else:  # amid the post's own lines, only an appeal is more than a part of the template
            is_furniture = any(line.has_link and _is_wordy(line) for line in run) or (
                said > _LEAST_CONTENT and any("://" in line.text for line in run)
            )
        if is_furniture:
            yield from run


def _is_template(runs: Sequence[tuple[bool, list[Line]]], post: Post) -> bool:
    """Whether its first own lines are short, begin as its neighbours' do, and hold a value."""
    own = [line for repeated, run in runs if not repeated for line in run][:_TITLE_WITHIN]
    starts = (_UP_TO_A_VALUE.match(line.text) for line in own if line.words <= _LEAST_CONTENT)
    return sum(start is not None and post.repeats(start[0]) for start in starts) > 1


def _recurs(line: Line, post: Post) -> bool:
    is_datum = line.words < _SHORTEST_HABIT and line.role is Role.CELL and not line.has_link
    if line.role in (Role.CODE, Role.CAPTION) or is_datum or len(line.text) <= 2:
        return False
    # A standing notice may hold a date. So does a template, but that is not set apart.
    is_notice = line.words >= 3 * _SHORTEST_HABIT and line.has_link and is_set_in(line, _SET_APART)
    return post.repeats(line.text) or (is_notice and post.nearly_repeats(line.text))


def _is_wordy(line: Line) -> bool:
    return line.words >= _SHORTEST_HABIT and not _FIELD.match(line.text)


def _introduces(line: Line) -> bool:
    is_label = line.words < _SHORTEST_HABIT and not (line.has_link or has_final_stop(line.text))
    is_heading = line.role is Role.HEADING and not (line.has_link and _is_wordy(line))
    return is_heading or line.text.endswith((":", "：")) or is_label


def _left_with_nothing_under(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    heading, emptied = None, False
    for line in lines:
        if heading and line.role is Role.HEADING and (emptied or _is_sibling(heading, line)):
            yield heading
        if line in found:
            emptied = True
        else:
            is_heading = line.role is Role.HEADING or (line.words <= 4 and line.text[-1] == ":")
            heading, emptied = line if is_heading else None, False
    if heading and emptied:
        yield heading


def _stranded(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """Scraps between two stretches of furniture, once the post has had its say."""
    said = 0.0
    scraps: list[Line] | None = None
    for line in lines:
        if line in found:
            yield from scraps or ()
            scraps = [] if said >= _LEAST_CONTENT else None
        elif scraps is not None and (line.words < 2 * _LEAST_CONTENT and not _is_statement(line)):
            scraps.append(line)
            scraps = scraps if len(scraps) <= _TITLE_WITHIN else None
        else:
            said, scraps = said + line.words, None


def _addresses_ahead(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """A bare address that leads straight into furniture belongs with it."""
    for line, following in pairwise(lines[1:]):
        if following in found and line.words == 1 and labels.is_address(line):
            yield line


def _is_statement(line: Line) -> bool:
    is_sentence = line.words >= _LEAST_CONTENT and has_final_stop(line.text)
    return is_sentence and "below" not in line.text and not line.has_link


def _past_the_sign_off(lines: Sequence[Line], found: set[Line]) -> Iterator[Line]:
    """Under a video or an episode, scraps follow a run of addresses. A paragraph is no scrap."""
    said, addresses = 0.0, 0
    for line in lines:
        if line in found:
            addresses += "://" in line.text and said >= 2 * _LEAST_CONTENT
        elif addresses > 1 and (line.words < 3 * _LEAST_CONTENT or "://" in line.text):
            yield line
        else:
            said, addresses = said + line.words, 0


def _is_sibling(heading: Line, other: Line) -> bool:
    """Two short headings of one rank in a row: what stood under the first is not shown."""
    first, second = heading.holder, other.holder
    same_rank = first and second and first is not second and first.tag == second.tag in HEADINGS
    return bool(same_rank) and heading.words < _SHORTEST_HABIT
